import type { IncomingHttpHeaders } from 'node:http'
import type { Client } from '../clients/client.js'
import type { ClientAddress } from '../clients/client-address.js'
import type { Identity } from '../clients/verify/verifier.js'
import type { Config } from '../config/schema.js'
import type { Budget } from '../limits/pacer.js'
import type { SitePolicy } from '../policy/site-policy.js'
import type { Statement } from '../policy/usage/statement.js'
import type { Terms } from '../policy/usage/terms.js'
import { type Reply, refusal } from './replies.js'

/** What the gate needs to know of a request, whatever carried it. */
export interface RequestFacts {
  readonly method: string
  /** As written in the request line. */
  readonly target: string
  /** Lower-case names, with repeated fields joined. */
  readonly headers: IncomingHttpHeaders
  /** The address at the socket's other end. */
  readonly peer?: string | undefined
  /** Asks what would happen, and spends no budget. */
  readonly rehearsal?: boolean
  /** Only some headers are known, as in an access log, so a missing one says nothing. */
  readonly partialHeaders?: boolean
}

export type { Reply }

export type Action = 'allow' | 'deny' | 'limit' | 'challenge'
export type { Identity }

export interface Decision {
  readonly request: RequestFacts
  readonly host: string
  readonly from: ClientAddress
  readonly client: Client
  readonly identity: Identity
  readonly verifiedBy: string | undefined
  /** False in observe mode. */
  readonly enforced: boolean
  action: Action
  /** What decided it: a line such as `robots.txt:12`, or a config key. */
  rule: string | undefined
  reasons: readonly string[]
  /** It claims to be a person's browser and, for `reasons`, does not behave like one. */
  suspect: boolean
  policy: SitePolicy | undefined
  /** What to answer in the origin's place. Undefined: pass the request on. */
  reply: Reply | undefined
  /** What the request was counted against. */
  budgets: readonly Budget[]
  /** Budgets that spared this request as an asset, and count it if the answer is a page. */
  ifPage: readonly Budget[] | undefined
  /** For an AI client: the conditions on which it gets the page. */
  terms: Terms | undefined
  /** For an AI client: its response is read before it leaves. */
  page: PageCheck | undefined
}

export interface PageCheck {
  /** What the site's files said, which the page can only tighten. */
  readonly statement: Statement
  /** False where the page's terms are passed on but its refusals do not count. */
  readonly binding: boolean
  /** A range of a page could skip its head, so only assets are fetched in ranges. */
  readonly keepsRange: boolean
}

/** Settles a decision, and returns true to say so. In observe mode the reply is not sent. */
export function conclude(decision: Decision, action: Action, rule: string, reply?: Reply): true {
  decision.action = action
  decision.rule = rule
  if (decision.enforced) decision.reply = reply
  if (action !== 'allow') {
    decision.ifPage = undefined
    decision.page = undefined
  }
  return true
}

export function refuse(
  decision: Decision,
  how: Config['refusal'],
  rule: string,
  reasons?: readonly string[],
): true {
  if (reasons) decision.reasons = reasons
  return conclude(decision, 'deny', rule, refusal(how, decision.client.kind, rule))
}
