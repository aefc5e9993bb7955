import type { Ledger } from './ledger.js'
import type { Pacer } from './pacer.js'
import { SharedPacer } from './shared-pacer.js'

/** A Pacer over a ledger, which tells the owner when that ledger goes and comes back. */
export const pacerSharing = (ledger: Ledger, name: string, warn: (message: string) => void): Pacer =>
  new SharedPacer(ledger, {
    clock: () => performance.now(),
    changed: (failure) =>
      warn(
        failure
          ? `${name} is not answering (${failure.message}). Limits hold locally until it is back.`
          : `${name} is back.`,
      ),
  })

/** The client library loads only for those who set `store`. */
export function storeLedger(url: string): Ledger {
  const loading = import('./redis-ledger.js').then(({ RedisLedger }) => new RedisLedger(url))
  return {
    settle: async (claims) => (await loading).settle(claims),
    stalled: () => void loading.then((ledger) => ledger.stalled()),
    close: () => void loading.then((ledger) => ledger.close()),
  }
}
