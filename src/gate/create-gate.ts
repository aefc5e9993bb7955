import type { IncomingHttpHeaders } from 'node:http'
import type { Kind } from '../config/kinds.js'
import { configFrom } from '../config/load.js'
import type { Config } from '../config/schema.js'
import { sourceFor } from '../policy/sources.js'
import type { Action, Identity, Reply } from './decision.js'
import { Gate } from './gate.js'

/** The keys of the YAML file, written as they are there. `origin` or `robots` is required. */
export type GateOptions = { [Key in keyof Config]?: unknown }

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
  /** Send this instead of handling the request. It is a refusal, or one of the robots files. */
  response: Reply | undefined
}

export interface RobotGate {
  decide(request: GateRequest): Promise<Verdict>
  /** Stops refreshing the crawlers' address lists. They keep no process alive. */
  close(): void
}

/**
 * The gate's decision without its proxy. Throws a ConfigError that lists every mistake in `options`.
 *
 * @example
 * const gate = createGate({ robots: './public' })
 * const { action, rule } = await gate.decide({ url: '/private/', headers: { 'user-agent': 'GPTBot/1.4' } })
 */
export function createGate(options: GateOptions): RobotGate {
  const config = configFrom(options)
  const gate = new Gate(config, sourceFor(config))
  gate.verifier.start()
  return {
    close: () => gate.verifier.close(),
    async decide({ method = 'GET', url, headers, address }) {
      const { action, rule, client, identity, reply } = await gate.decide({
        method,
        target: url,
        headers,
        peer: address,
      })
      return { action, rule, kind: client.kind, name: client.name, identity, response: reply }
    },
  }
}
