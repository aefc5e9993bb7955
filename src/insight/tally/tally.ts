// What a stretch of traffic adds up to. It is plain data, so it can pass between processes.
import type { Kind } from '../../config/kinds.js'
import type { Action } from '../../gate/decision.js'
import { addUp, type Counted, type Table } from './tables.js'

export const MINUTE_MS = 60_000
export const HOUR_MS = 60 * MINUTE_MS
export const DAY_MS = 24 * HOUR_MS

/** Each divides the next, so slots can always be joined. */
const STEPS_MS = [
  ...[1000, 5000, 15_000],
  ...[1, 5, 15].map((minutes) => minutes * MINUTE_MS),
  ...[1, 3, 6].map((hours) => hours * HOUR_MS),
  ...[1, 7, 28, 364, 36_400].map((days) => days * DAY_MS),
]
const MAX_SLOTS = 100

export interface Amount extends Counted {
  bytes: number
}

export type Outcomes = Amount & Record<Action, number>

export interface Volume extends Outcomes {
  /** By time divided by the tally's step. */
  slots: Map<number, Amount>
}

export interface CrawlerRow extends Volume {
  name: string
  kind: Kind
  operator: string | undefined
  catalogued: boolean
  verified: number
  /** Requests that a line of the site's files refuses. */
  disallowed: number
  /** Pages that it was served. */
  pages: number
  /** When it first asked for robots.txt, and for anything else. Infinity: never. */
  robotsAt: number
  contentAt: number
}

export interface RefusalRow extends Counted {
  who: string
  action: Action
  rule: string
  /** The line that the rule cites. */
  text: string | undefined
  example: string
}

export interface DoubtRow extends Counted {
  /** The name that an impostor borrowed. Undefined for a suspect. */
  claimed: string | undefined
  address: string
  userAgent: string
  reasons: string
}

export interface PolicyHits extends Counted {
  host: string
  /** By rule, such as `robots.txt:12`. */
  lines: Map<string, number>
}

export interface Counts {
  kinds: Map<Kind, Volume>
  /** Impostors are left out: the name is not theirs. */
  crawlers: Table<CrawlerRow>
  refusals: Table<RefusalRow>
  /** Refusals of people and search engines, in a table that no crawler can crowd. */
  collateral: Table<RefusalRow>
  doubts: Table<DoubtRow>
  /** By the hash of the files. */
  policies: Table<PolicyHits>
  /** Visits by the operator of the AI service that sent them. */
  referrals: Map<string, number>
  totals: Record<'people' | 'search' | 'impostors' | 'suspects' | 'savedBytes', number>
}

export interface Tally {
  from: number
  to: number
  stepMs: number
  counts: Counts
}

export const noOutcomes = (): Outcomes => ({
  requests: 0,
  bytes: 0,
  allow: 0,
  deny: 0,
  limit: 0,
  challenge: 0,
})

export const noVolume = (): Volume => ({ ...noOutcomes(), slots: new Map() })

export const emptyTally = (): Tally => ({
  from: Number.POSITIVE_INFINITY,
  to: Number.NEGATIVE_INFINITY,
  stepMs: 1000,
  counts: {
    kinds: new Map(),
    crawlers: new Map(),
    refusals: new Map(),
    collateral: new Map(),
    doubts: new Map(),
    policies: new Map(),
    referrals: new Map(),
    totals: { people: 0, search: 0, impostors: 0, suspects: 0, savedBytes: 0 },
  },
})

/** Joins slots until each is at least `stepMs` long. */
export function coarsen(tally: Tally, stepMs: number): void {
  if (stepMs <= tally.stepMs) return
  for (const volume of [...tally.counts.kinds.values(), ...tally.counts.crawlers.values()]) {
    const joined = new Map<number, Amount>()
    for (const [slot, amount] of volume.slots) {
      const wider = Math.floor((slot * tally.stepMs) / stepMs)
      joined.set(wider, addUp(joined.get(wider), amount))
    }
    volume.slots = joined
  }
  tally.stepMs = stepMs
}

/** Makes the tally reach this time, with no more slots than a chart can show. */
export function extend(tally: Tally, time: number): void {
  if (time < tally.from) tally.from = time
  if (time > tally.to) tally.to = time
  const span = tally.to - tally.from
  if (span > tally.stepMs * MAX_SLOTS) coarsen(tally, STEPS_MS.find((step) => span <= step * MAX_SLOTS) ?? 0)
}

export function mergeTallies(tallies: readonly Tally[]): Tally {
  const merged = emptyTally()
  const used = tallies.filter(({ from, to }) => from <= to)
  for (const { from, to, stepMs } of used) {
    extend(merged, from)
    extend(merged, to)
    coarsen(merged, stepMs)
  }
  for (const tally of used) {
    const copy = tally.stepMs < merged.stepMs ? { ...tally, counts: addUp(undefined, tally.counts) } : tally
    coarsen(copy, merged.stepMs)
    addUp(merged.counts, copy.counts)
  }
  return merged
}
