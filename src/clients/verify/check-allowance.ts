import { LRUCache } from 'lru-cache'
import { type Budget, type Limit, Pacer } from '../../limits/pacer.js'
import { subscriberOf } from '../address.js'
import type { ClientAddress } from '../client-address.js'

const MAX_ADDRESSES = 10_000

const perSecond = (count: number): Limit => ({
  rule: 'signatures',
  name: 'signatures',
  rate: { count, periodMs: 1000 },
  burst: count,
})

const STRANGER = perSecond(20)
const STRANGERS: Budget = { key: 'strangers', limit: perSecond(200) }
const SIGNER = perSecond(500)
const SIGNERS: Budget = { key: 'signers', limit: perSecond(1000) }

/**
 * Caps the time spent on cryptography. An address whose last signature was good draws on a budget of its
 * own, which a flood of forgeries from elsewhere cannot spend.
 */
export class CheckAllowance {
  private readonly pacer = new Pacer(MAX_ADDRESSES)
  private readonly signers = new LRUCache<string, true>({ max: MAX_ADDRESSES })

  /** The check's result, or undefined if there is no budget for it. */
  spend({ address, shared }: ClientAddress, now: number, check: () => boolean): boolean | undefined {
    const key = subscriberOf(address)
    const [all, each] = this.signers.has(key) ? [SIGNERS, SIGNER] : [STRANGERS, STRANGER]
    if (this.pacer.take(shared ? [all] : [all, { key: all.key + key, limit: each }], now)) return undefined
    const valid = check()
    if (valid) this.signers.set(key, true)
    else this.signers.delete(key)
    return valid
  }
}
