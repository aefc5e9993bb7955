// A tally's answers, sorted and ready to show. `report --json` prints this.
import { isAi, type Kind } from '../../config/kinds.js'
import { addUp, heaviestFirst } from './tables.js'
import {
  type Amount,
  type CrawlerRow,
  type DoubtRow,
  noVolume,
  type RefusalRow,
  type Tally,
  type Volume,
} from './tally.js'

export interface Traffic extends Amount {
  /** Denied, limited or challenged. */
  refused: number
  /** A figure for each step of the timeline. */
  series: Record<keyof Amount, number[]>
}

export interface CrawlerSummary
  extends Traffic,
    Pick<CrawlerRow, 'name' | 'kind' | 'operator' | 'catalogued' | 'verified' | 'disallowed'> {
  /** Its requests divided by Googlebot's. Null if Googlebot did not come. */
  timesGooglebot: number | null
  readRobots: 'first' | 'later' | 'never'
}

export interface Summary extends Amount {
  actions: { allow: number; deny: number; limit: number; challenge?: number }
  from: string | null
  to: string | null
  /** People and search engines that were refused. */
  collateral: { people: number; search: number; rules: RefusalRow[] }
  /** Bytes count only where the origin did answer. */
  saved: Amount
  timeline: { start: string | null; stepSeconds: number }
  kinds: (Traffic & { kind: Kind })[]
  operators: (Traffic & { operator: string })[]
  crawlers: CrawlerSummary[]
  refusals: RefusalRow[]
  impostors: { requests: number; clients: DoubtRow[] }
  suspects: { requests: number; clients: DoubtRow[] }
  referrals: { operator: string; pages: number; visitors: number }[]
}

const isoTime = (time: number): string | null => (Number.isFinite(time) ? new Date(time).toISOString() : null)

function trafficIn({ from, to, stepMs }: Tally, { requests, bytes, allow, slots }: Volume): Traffic {
  const first = Math.floor(from / stepMs)
  const amounts = Array.from({ length: Math.floor(to / stepMs) - first + 1 }, (_, at) =>
    slots.get(first + at),
  )
  const series = {
    requests: amounts.map((amount) => amount?.requests ?? 0),
    bytes: amounts.map((amount) => amount?.bytes ?? 0),
  }
  return { requests, bytes, refused: requests - allow, series }
}

function grouped<Row>(rows: Iterable<Row>, keyOf: (row: Row) => string | undefined): Map<string, Row> {
  const groups = new Map<string, Row>()
  for (const row of rows) {
    const key = keyOf(row)
    if (key !== undefined) groups.set(key, addUp(groups.get(key), row))
  }
  return groups
}

/** A line that several versions of a file have in common is one rule. */
const byRule = (rows: Iterable<RefusalRow>): RefusalRow[] =>
  heaviestFirst(grouped(rows, ({ rule, text, action, who }) => [rule, text, action, who].join('\n')).values())

function crawlersOf(tally: Tally): CrawlerSummary[] {
  const googlebot = tally.counts.crawlers.get('Googlebot')?.requests
  return heaviestFirst(tally.counts.crawlers.values()).map((row) => {
    const { name, kind, operator, catalogued, verified, disallowed, robotsAt, contentAt } = row
    return {
      ...{ name, kind, operator, catalogued, verified, disallowed },
      timesGooglebot: googlebot ? row.requests / googlebot : null,
      readRobots: Number.isFinite(robotsAt) ? (robotsAt <= contentAt ? 'first' : 'later') : 'never',
      ...trafficIn(tally, row),
    }
  })
}

function referralsOf({ counts: { crawlers, referrals } }: Tally): Summary['referrals'] {
  const takers = grouped(crawlers.values(), ({ kind, operator }) => (isAi(kind) ? operator : undefined))
  return [...new Set([...takers.keys(), ...referrals.keys()])]
    .map((operator) => ({
      operator,
      pages: takers.get(operator)?.pages ?? 0,
      visitors: referrals.get(operator) ?? 0,
    }))
    .filter(({ pages, visitors }) => pages + visitors > 0)
    .sort((a, b) => b.pages - a.pages || b.visitors - a.visitors)
}

export function summarise(tally: Tally): Summary {
  const { kinds, crawlers, totals, collateral, refusals } = tally.counts
  const all = [...kinds.values()].reduce((sum, volume) => addUp(sum, volume), noVolume())
  const { requests, bytes, allow, deny, limit, challenge } = all
  const doubts = heaviestFirst(tally.counts.doubts.values())
  const operators = [...grouped(crawlers.values(), ({ operator }) => operator)]
  return {
    requests,
    bytes,
    actions: { allow, deny, limit, ...(challenge > 0 && { challenge }) },
    from: isoTime(tally.from),
    to: isoTime(tally.to),
    collateral: { people: totals.people, search: totals.search, rules: byRule(collateral.values()) },
    saved: { requests: requests - allow, bytes: totals.savedBytes },
    timeline: {
      start: isoTime(Math.floor(tally.from / tally.stepMs) * tally.stepMs),
      stepSeconds: tally.stepMs / 1000,
    },
    kinds: heaviestFirst([...kinds].map(([kind, volume]) => ({ kind, ...trafficIn(tally, volume) }))),
    operators: heaviestFirst(
      operators.map(([operator, volume]) => ({ operator, ...trafficIn(tally, volume) })),
    ),
    crawlers: crawlersOf(tally),
    refusals: byRule(refusals.values()),
    impostors: { requests: totals.impostors, clients: doubts.filter(({ claimed }) => claimed) },
    suspects: { requests: totals.suspects, clients: doubts.filter(({ claimed }) => !claimed) },
    referrals: referralsOf(tally),
  }
}
