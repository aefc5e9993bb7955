import type { AgentEntry } from '../config/agent.js'
import type { Kind } from '../config/kinds.js'

/** Who a User-Agent claims to be. */
export interface Client {
  readonly kind: Kind
  /** Printable ASCII, at most 100 characters. Absent for a browser and for a string that names nothing. */
  readonly name?: string
  readonly operator?: string
  /** Lower-cased robots.txt tokens that name this client. Empty for a browser. */
  readonly tokens: readonly string[]
  /** Lower-cased tokens whose group it obeys, first found, when none names it. */
  readonly fallbacks: readonly string[]
  /** Absent for a client that was classified by rule. */
  readonly entry?: AgentEntry
}

export const BROWSER: Client = { kind: 'browser', tokens: [], fallbacks: [] }

/** A name as the robots.txt parser keeps it: lower-cased, without a trailing `/1.0`. */
export const robotsToken = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/\/v?\d[\w.]*$/, '')
