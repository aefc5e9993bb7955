// Adds one decision to a tally. A live gate runs this for every request.
import { isAi } from '../../config/kinds.js'
import { isAsset } from '../../gate/assets.js'
import type { Action, Decision } from '../../gate/decision.js'
import { ROBOTS_PATH } from '../../policy/paths.js'
import { readTarget } from '../../robots/target.js'
import { isBot, loggedPath } from '../log-record.js'
import { shortened } from '../terminal.js'
import { referringOperator } from './referrers.js'
import { admit, type Table } from './tables.js'
import {
  type Counts,
  type CrawlerRow,
  extend,
  noVolume,
  type Outcomes,
  type RefusalRow,
  type Tally,
  type Volume,
} from './tally.js'

const MAX_CRAWLERS = 1000
const MAX_ROWS = 500
const MAX_POLICIES = 50
const MAX_TEXT = 200
const NEVER = Number.POSITIVE_INFINITY
const FILE_LINE = /\.(?:txt|json):\d/

/** A decision, and what became of the request. */
export interface Visit {
  readonly decision: Decision
  readonly time: number
  readonly status: number
  readonly bytes: number
  /** The origin answered it, whatever the decision says: it was only observed, or is being replayed. */
  readonly served: boolean
}

export const citesLine = (rule: string | undefined): rule is `${string}:${number}` =>
  rule !== undefined && FILE_LINE.test(rule)

export const isDisallowed = ({ action, rule }: Decision): boolean => action === 'deny' && citesLine(rule)

const asksForPage = ({ request }: Decision): boolean => !isAsset(readTarget(request.target))

/** Cut short and copied, since a slice would keep the whole of a long header in memory. */
export const excerpt = (text: string): string => Buffer.from(shortened(text, MAX_TEXT)).toString()

export function addOutcome(outcomes: Outcomes, action: Action, bytes: number): void {
  outcomes.requests++
  outcomes.bytes += bytes
  if (action === 'allow') outcomes.allow++
  else outcomes[action]++
}

function addVolume(volume: Volume, slot: number, { decision, bytes }: Visit): void {
  addOutcome(volume, decision.action, bytes)
  const amount = volume.slots.get(slot)
  if (!amount) return void volume.slots.set(slot, { requests: 1, bytes })
  amount.requests++
  amount.bytes += bytes
}

function crawlerRow({ crawlers }: Counts, { client }: Decision): CrawlerRow {
  const { kind, operator, entry, name = `Unnamed ${kind}` } = client
  const known = crawlers.get(name)
  if (known) return known
  const own = excerpt(name)
  const blank = { verified: 0, disallowed: 0, pages: 0, robotsAt: NEVER, contentAt: NEVER }
  const row = { name: own, kind, operator, catalogued: entry !== undefined, ...blank, ...noVolume() }
  return admit(crawlers, own, row, MAX_CRAWLERS, ({ catalogued }) => catalogued)
}

function countCrawler(counts: Counts, slot: number, visit: Visit): void {
  const { decision, time, status } = visit
  const row = crawlerRow(counts, decision)
  addVolume(row, slot, visit)
  if (decision.identity === 'verified') row.verified++
  if (isDisallowed(decision)) row.disallowed++
  if (decision.request.target === ROBOTS_PATH) row.robotsAt = Math.min(row.robotsAt, time)
  if (decision.rule === 'open-path') return
  row.contentAt = Math.min(row.contentAt, time)
  if (isAi(row.kind) && visit.served && status >= 200 && status < 300 && asksForPage(decision)) row.pages++
}

export function whoIs({ client, identity, suspect }: Decision): string {
  if (client.kind === 'browser') return suspect ? 'Suspect browsers' : 'People'
  return identity === 'impostor' ? `Fake ${client.name}` : (client.name ?? `Unnamed ${client.kind}`)
}

function countRefusal(table: Table<RefusalRow>, decision: Decision): void {
  const { action, rule = '', policy, request, client } = decision
  const who = whoIs(decision)
  const key = `${policy?.hash} ${rule} ${action} ${who}`
  const known = table.get(key)
  if (known) return void known.requests++
  const line = citesLine(rule) ? policy?.quote(rule) : undefined
  const example = excerpt(loggedPath(request.target, client.kind))
  const row = { who: excerpt(who), action, rule, text: line && excerpt(line), example, requests: 1 }
  admit(table, key, row, MAX_ROWS)
}

function countRefused(counts: Counts, { decision, served, bytes }: Visit): void {
  const { client, identity } = decision
  countRefusal(counts.refusals, decision)
  if (served) counts.totals.savedBytes += bytes
  if (client.kind !== 'browser' && (client.kind !== 'search' || identity === 'impostor')) return
  counts.totals[client.kind === 'search' ? 'search' : 'people']++
  countRefusal(counts.collateral, decision)
}

function countDoubt(
  { doubts, totals }: Counts,
  { client, identity, from, request, reasons }: Decision,
): void {
  const claimed = identity === 'impostor' ? client.name : undefined
  totals[identity === 'impostor' ? 'impostors' : 'suspects']++
  const key = `${from.address.bits}${claimed}`
  const known = doubts.get(key)
  if (known) return void known.requests++
  const userAgent = excerpt(request.headers['user-agent'] ?? '')
  const row = {
    claimed,
    address: excerpt(from.address.text),
    userAgent,
    reasons: reasons.join(', '),
    requests: 1,
  }
  admit(doubts, key, row, MAX_ROWS)
}

function countLine({ policies }: Counts, { policy, host }: Decision, rule: string): void {
  if (!policy) return
  const hits =
    policies.get(policy.hash) ??
    admit(policies, policy.hash, { host, requests: 0, lines: new Map() }, MAX_POLICIES)
  hits.requests++
  hits.lines.set(rule, (hits.lines.get(rule) ?? 0) + 1)
}

function countReferral({ referrals }: Counts, decision: Decision): void {
  const operator = referringOperator(decision.request.headers.referer, decision.request.target)
  if (operator && asksForPage(decision)) referrals.set(operator, (referrals.get(operator) ?? 0) + 1)
}

export function count(tally: Tally, visit: Visit): void {
  const { decision, time } = visit
  const { counts } = tally
  const { kind } = decision.client
  extend(tally, time)
  const slot = Math.floor(time / tally.stepMs)
  if (!counts.kinds.has(kind)) counts.kinds.set(kind, noVolume())
  addVolume(counts.kinds.get(kind) as Volume, slot, visit)
  if (decision.suspect || decision.identity === 'impostor') countDoubt(counts, decision)
  else if (kind === 'browser') countReferral(counts, decision)
  else if (isBot(kind)) countCrawler(counts, slot, visit)
  if (decision.action !== 'allow') countRefused(counts, visit)
  if (citesLine(decision.rule)) countLine(counts, decision, decision.rule)
}
