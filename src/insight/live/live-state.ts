import type { ListStatus } from '../../clients/verify/verifier.js'
import type { Decision } from '../../gate/decision.js'
import type { Gate } from '../../gate/gate.js'
import { isBot, isLogged, loggedPath, textsOf } from '../log-record.js'
import { addOutcome, count, excerpt, type Visit, whoIs } from '../tally/count.js'
import { addUp } from '../tally/tables.js'
import {
  coarsen,
  DAY_MS,
  emptyTally,
  HOUR_MS,
  MINUTE_MS,
  mergeTallies,
  noOutcomes,
  type Outcomes,
  type Tally,
} from '../tally/tally.js'
import {
  type Depth,
  distinctLists,
  MAX_RECENT,
  noCounters,
  type PolicyText,
  type RecentDecision,
  type Snapshot,
} from './snapshot.js'

const MAX_POLICIES_SHOWN = 5
/** No chart of more than two hours is finer. */
const PAST_STEP_MS = 5 * MINUTE_MS

export interface LiveEnvironment {
  /** Every gate in this process. */
  gates(): readonly Gate[]
  logDropped(): number
  /** Milliseconds since 1970. */
  now?(): number
}

function outcomesOf(table: Map<string, Outcomes>, key: string): Outcomes {
  return table.get(key) ?? (table.set(key, noOutcomes()).get(key) as Outcomes)
}

/** A list's URL may hold a key. */
const withoutQuery = (list: ListStatus): ListStatus => ({ ...list, source: list.source.replace(/\?.*/, '') })

const recentOf = ({ decision, time }: Visit): RecentDecision => ({
  time,
  who: whoIs(decision),
  action: decision.action,
  request: excerpt(`${decision.request.method} ${loggedPath(decision.request.target, decision.client.kind)}`),
  rule: decision.rule,
  address: decision.from.address.text,
})

/** One process's traffic: counters since its start, and a tally for each hour of the last day. */
export class LiveState {
  private readonly now: () => number
  private readonly startedAt: number
  private readonly counters = noCounters()
  /** Newest first. */
  private hours: Tally[] = []
  private hourEndsAt = 0
  /** A ring, put into words only when somebody looks. */
  private readonly recent: Visit[] = []
  private nextRecent = 0

  constructor(private readonly environment: LiveEnvironment) {
    this.now = environment.now ?? Date.now
    this.startedAt = this.now()
  }

  record(decision: Decision, status: number, bytes: number): void {
    const time = this.now()
    if (time >= this.hourEndsAt) this.beginHour(time)
    const visit = { decision, time, status, bytes, served: !decision.enforced || decision.action === 'allow' }
    count(this.hours[0] as Tally, visit)
    this.addToCounters(visit)
    if (!isLogged('bots', decision)) return
    this.recent[this.nextRecent] = visit
    this.nextRecent = (this.nextRecent + 1) % MAX_RECENT
  }

  snapshot(depth: Depth = 'views'): Snapshot {
    const time = this.now()
    const gates = this.environment.gates()
    const withViews = depth === 'views'
    const tally = mergeTallies(withViews ? this.lastDay(time) : [])
    const recent = withViews
      ? [...this.recent.slice(this.nextRecent), ...this.recent.slice(0, this.nextRecent)]
      : []
    return {
      time,
      startedAt: this.startedAt,
      observing: gates.every(({ rulebook }) => rulebook.config.mode === 'observe'),
      counters: { ...addUp(undefined, this.counters), logDropped: this.environment.logDropped() },
      lists: distinctLists(gates.flatMap(({ verifier }) => verifier.status().map(withoutQuery))),
      tally,
      recent: recent
        .filter((visit) => time - visit.time < DAY_MS)
        .reverse()
        .map(recentOf),
      policies: withViews ? busiestPolicies(gates, tally) : [],
    }
  }

  private lastDay(time: number): Tally[] {
    return this.hours.filter(({ from }) => time - from < DAY_MS)
  }

  private beginHour(time: number): void {
    this.hours = [emptyTally(), ...this.lastDay(time)]
    for (const past of this.hours.slice(2)) coarsen(past, PAST_STEP_MS)
    this.hourEndsAt = time + HOUR_MS
  }

  private addToCounters({ decision, status, bytes }: Visit): void {
    const { counters } = this
    const { client, action, identity, suspect } = decision
    addOutcome(outcomesOf(counters.kinds, client.kind), action, bytes)
    if (isBot(client.kind) && identity !== 'impostor')
      addOutcome(outcomesOf(counters.crawlers, client.entry?.name ?? 'unlisted'), action, bytes)
    if (client.entry) counters.identities[identity]++
    if (suspect) counters.suspects++
    const digit = Math.floor(status / 100)
    counters.statuses.set(digit, (counters.statuses.get(digit) ?? 0) + 1)
  }
}

function busiestPolicies(gates: readonly Gate[], { counts }: Tally): PolicyText[] {
  const hits = (hash: string): number => counts.policies.get(hash)?.requests ?? 0
  const held = new Map(gates.flatMap((gate) => gate.policies()).map((policy) => [policy.hash, policy]))
  return [...held.values()]
    .filter(({ size }) => size > 0)
    .sort((a, b) => hits(b.hash) - hits(a.hash))
    .slice(0, MAX_POLICIES_SHOWN)
    .map((policy) => ({ hash: policy.hash, files: textsOf(policy) }))
}
