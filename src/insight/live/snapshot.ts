// What a running gate knows, as plain data that can pass between processes.
import type { ListStatus } from '../../clients/verify/verifier.js'
import type { Action } from '../../gate/decision.js'
import { addUp } from '../tally/tables.js'
import { mergeTallies, type Outcomes, type Tally } from '../tally/tally.js'

export const MAX_RECENT = 50

/** Since the start. Every key comes from a fixed set or the catalogue, never from a request. */
export interface Counters {
  kinds: Map<string, Outcomes>
  crawlers: Map<string, Outcomes>
  identities: Record<'verified' | 'unverified' | 'impostor', number>
  suspects: number
  /** By the status's first digit. */
  statuses: Map<number, number>
  logDropped: number
}

export interface RecentDecision {
  readonly time: number
  readonly who: string
  readonly action: Action
  readonly request: string
  readonly rule: string | undefined
  readonly address: string
}

export interface PolicyText {
  readonly hash: string
  readonly files: Record<string, string>
}

/** `counters` leaves out the tally, the recent decisions and the policies, which a scrape has no use for. */
export type Depth = 'counters' | 'views'

export interface Snapshot {
  readonly time: number
  readonly startedAt: number
  readonly observing: boolean
  readonly counters: Counters
  readonly lists: readonly ListStatus[]
  /** The last 24 hours. */
  readonly tally: Tally
  /** Newest first. */
  readonly recent: readonly RecentDecision[]
  readonly policies: readonly PolicyText[]
}

export const noCounters = (): Counters => ({
  kinds: new Map(),
  crawlers: new Map(),
  identities: { verified: 0, unverified: 0, impostor: 0 },
  suspects: 0,
  statuses: new Map(),
  logDropped: 0,
})

/** One of each list: the oldest copy, which is the one to worry about. */
export function distinctLists(lists: readonly ListStatus[]): ListStatus[] {
  const newestFirst = lists.toSorted((a, b) => (b.fetchedAt ?? 0) - (a.fetchedAt ?? 0))
  const bySource = new Map(newestFirst.map((list) => [`${list.name} ${list.source}`, list]))
  return [...bySource.values()].sort((a, b) => a.name.localeCompare(b.name))
}

/** Several processes' snapshots as one. It changes none of them, and needs at least one. */
export const merge = (snapshots: readonly Snapshot[]): Snapshot => ({
  time: Math.max(...snapshots.map(({ time }) => time)),
  startedAt: Math.min(...snapshots.map(({ startedAt }) => startedAt)),
  observing: snapshots.every(({ observing }) => observing),
  counters: snapshots.reduce((sum, { counters }) => addUp(sum, counters), noCounters()),
  lists: distinctLists(snapshots.flatMap(({ lists }) => lists)),
  tally: mergeTallies(snapshots.map(({ tally }) => tally)),
  recent: snapshots
    .flatMap(({ recent }) => recent)
    .sort((a, b) => b.time - a.time)
    .slice(0, MAX_RECENT),
  policies: [
    ...new Map(snapshots.flatMap(({ policies }) => policies).map((each) => [each.hash, each])).values(),
  ],
})
