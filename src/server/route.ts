import type { Origin } from '../config/endpoints.js'
import type { ProxyConfig } from '../config/schema.js'
import type { Decision } from '../gate/decision.js'
import type { Gate } from '../gate/gate.js'
import type { OriginPool } from './origin-pool.js'
import type { Tunnels } from './tunnels.js'

export interface ExchangeObserver {
  /** `bytes` counts the response's body. */
  finished(decision: Decision, status: number, bytes: number): void
  originFailed(error: Error, origin?: Origin): void
  /** Our own code threw while handling a request. */
  faulted(error: Error): void
}

/** What exchanges share. */
export interface Route {
  readonly config: ProxyConfig
  readonly gate: Gate
  readonly pool: OriginPool
  readonly tunnels: Tunnels
  readonly observer: ExchangeObserver
}
