import type { IncomingHttpHeaders } from 'node:http'
import type { Client } from '../clients/client.js'
import type { ClientAddress } from '../clients/client-address.js'
import type { Budget } from '../limits/pacer.js'
import type { SitePolicy } from '../policy/site-policy.js'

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
}

/** A response that the gate writes itself. */
export interface Reply {
  readonly status: number
  readonly headers: Readonly<Record<string, string>>
  readonly body: Buffer
}

export type Action = 'allow' | 'deny' | 'limit'
export type Identity = 'verified' | 'unverified'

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
  policy: SitePolicy | undefined
  /** What to answer in the origin's place. Undefined: pass the request on. */
  reply: Reply | undefined
  /** What the request was counted against. */
  budgets: readonly Budget[]
  /** Budgets that spared this request as an asset, and count it if the answer is a page. */
  ifPage: readonly Budget[] | undefined
}
