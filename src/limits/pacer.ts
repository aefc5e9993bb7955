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

const MAX_CLIENTS = 100_000
/** Forgives the rounding of fractional intervals added to a large clock value. */
const TOLERANCE_MS = 0.5

const intervalOf = ({ rate }: Limit): number => rate.periodMs / rate.count

/** GCRA. For each key it keeps one number: the time at which its budget will be whole again. */
export class Pacer {
  private readonly seen: LRUCache<string, number>
  /** Apart from the rest, so that a flood of new addresses cannot make room and reset a limit. */
  private readonly limited: LRUCache<string, number>

  constructor(maxKeys = MAX_CLIENTS) {
    this.seen = new LRUCache({ max: maxKeys })
    this.limited = new LRUCache({ max: maxKeys })
  }

  /** Counts one request against every budget, or against none if one is spent. */
  take(budgets: readonly Budget[], now: number): Overdraft | undefined {
    let overdraft: Overdraft | undefined
    for (const budget of budgets) {
      const { key, limit } = budget
      const wholeAt = this.wholeAt(budget, now)
      const waitMs = wholeAt - now - (limit.burst - 1) * intervalOf(limit)
      if (waitMs <= Math.min(TOLERANCE_MS, intervalOf(limit) / 2)) continue
      this.limited.set(key, wholeAt)
      this.seen.delete(key)
      if (!overdraft || waitMs > overdraft.waitMs) overdraft = { limit, waitMs }
    }
    if (overdraft) return overdraft
    for (const budget of budgets) {
      const wholeAt = this.wholeAt(budget, now) + intervalOf(budget.limit)
      const table = this.limited.has(budget.key) ? this.limited : this.seen
      table.set(budget.key, wholeAt)
    }
    return undefined
  }

  private wholeAt({ key, limit }: Budget, now: number): number {
    const stored = this.limited.peek(key) ?? this.seen.peek(key) ?? now
    // A debt run up under a stricter limit does not outlast the present one.
    return Math.min(Math.max(stored, now), now + limit.burst * intervalOf(limit))
  }
}
