import { LRUCache } from 'lru-cache'
import type { Rate } from '../config/values.js'

export interface Limit {
  /** Where the limit is written, for the refusal. */
  readonly rule: string
  /** Its name in the RateLimit fields. */
  readonly name: string
  readonly rate: Rate
  readonly burst: number
}

/** A limit, and who is counted against it. */
export interface Budget {
  readonly key: string
  readonly limit: Limit
}

export interface Overdraft {
  readonly limit: Limit
  readonly waitMs: number
}

interface Account {
  /** When the budget will be whole again. */
  wholeAt: number
}

const MAX_CLIENTS = 100_000
/** Forgives the rounding of fractional intervals added to a large clock value. */
const TOLERANCE_MS = 0.5

const intervalOf = ({ rate }: Limit): number => rate.periodMs / rate.count

/** GCRA, which keeps one number for each key. */
export class Pacer {
  private readonly seen: LRUCache<string, Account>
  /** Apart from the rest, so that a flood of new addresses cannot make room and reset a limit. */
  private readonly limited: LRUCache<string, Account>

  constructor(maxKeys = MAX_CLIENTS) {
    this.seen = new LRUCache({ max: maxKeys })
    this.limited = new LRUCache({ max: maxKeys })
  }

  /** Counts one request against every budget, or against none if one is spent. */
  take(budgets: readonly Budget[], now: number): Overdraft | undefined {
    let overdraft: Overdraft | undefined
    const accounts = budgets.map(({ key, limit }) => {
      const account = this.accountOf(key, now)
      const interval = intervalOf(limit)
      // A debt run up under a stricter limit does not outlast the present one.
      account.wholeAt = Math.min(Math.max(account.wholeAt, now), now + limit.burst * interval)
      const waitMs = account.wholeAt - now - (limit.burst - 1) * interval
      if (waitMs > Math.min(TOLERANCE_MS, interval / 2)) {
        if (this.seen.delete(key)) this.limited.set(key, account)
        if (!overdraft || waitMs > overdraft.waitMs) overdraft = { limit, waitMs }
      }
      return account
    })
    if (overdraft) return overdraft
    for (let at = 0; at < budgets.length; at++) {
      ;(accounts[at] as Account).wholeAt += intervalOf((budgets[at] as Budget).limit)
    }
    return undefined
  }

  private accountOf(key: string, now: number): Account {
    let account = this.seen.get(key) ?? this.limited.get(key)
    if (!account) {
      account = { wholeAt: now }
      this.seen.set(key, account)
    }
    return account
  }
}
