import type { Config } from '../../config/schema.js'
import type { Claim, Settlement } from '../../limits/ledger.js'
import type { Voice } from '../instance.js'

/** What a worker asks of the primary. The primary asks it for all that is in `Serving`. */
export interface Primary extends Voice {
  /** The last good config. The file may hold a mistake by now. */
  config(): Config
  /** The worker is ready for calls, or could not be made. */
  report(failure?: string): void
  settle(claims: readonly Claim[]): Settlement[]
}
