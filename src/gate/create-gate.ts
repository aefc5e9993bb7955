import type { IncomingHttpHeaders } from 'node:http'
import type { Kind } from '../config/kinds.js'
import { splitTarget } from '../robots/target.js'
import type { Action, Decision, Identity, Reply } from './decision.js'
import { configInProcess, openGates } from './open-gates.js'
import type { GateOptions } from './options.js'
import { UNKNOWN_SITE } from './replies.js'

export interface GateRequest {
  /** Default: GET. */
  method?: string | undefined
  /** Path and query, as in `request.url`. */
  url: string
  /** With lower-case names, as in `request.headers`. */
  headers: IncomingHttpHeaders
  /** The socket's remote address. */
  address?: string | undefined
}

export interface Verdict {
  action: Action
  /** A line such as `robots.txt:12`, or a config key. */
  rule: string | undefined
  kind: Kind
  name: string | undefined
  identity: Identity
  /** It claims to be a person's browser and does not behave like one. */
  suspect: boolean
  /** Send this instead of handling the request. It is a refusal, a challenge or one of the robots files. */
  response: Reply | undefined
}

export interface RobotGate {
  decide(request: GateRequest): Promise<Verdict>
  /** Stops refreshing the crawlers' address lists, and lets go of the store. */
  close(): void
}

export function verdictOf({ action, rule, client, identity, suspect, reply }: Decision): Verdict {
  return { action, rule, kind: client.kind, name: client.name, identity, suspect, response: reply }
}

/**
 * The gate's decision without its proxy. Throws a ConfigError that lists the mistakes in `options`.
 *
 * @example
 * const gate = createGate({ robots: './public' })
 * const { action, rule } = await gate.decide({ url: '/private/', headers: { 'user-agent': 'GPTBot/1.4' } })
 */
export function createGate(options: GateOptions): RobotGate {
  const gates = openGates(configInProcess(options))
  return {
    close: () => gates.close(),
    async decide({ method = 'GET', url, headers, address }) {
      const gate = gates.forHost(headers.host ?? splitTarget(url).authority)
      if (gate) return verdictOf(await gate.decide({ method, target: url, headers, peer: address }))
      const { kind, name } = gates.first.rulebook.visitor(headers['user-agent'] ?? '').client
      const identity = 'unverified'
      return { action: 'deny', rule: 'sites', kind, name, identity, suspect: false, response: UNKNOWN_SITE }
    },
  }
}
