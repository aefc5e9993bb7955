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

export interface Account {
  /** When the budget will be whole again. */
  wholeAt: number
  intervalMs: number
  /** Requests that a shared ledger has not been told of. */
  unreported: number
}

const MAX_CLIENTS = 100_000
const FIRST_SWEEP = 1024
/** Forgives the rounding of fractional intervals added to a large clock value. */
const TOLERANCE_MS = 0.5

export const intervalOf = ({ rate }: Limit): number => rate.periodMs / rate.count

/** The most that a budget may owe and still admit a request. */
export const creditOf = (limit: Limit): number =>
  (limit.burst - 1) * intervalOf(limit) + Math.min(TOLERANCE_MS, intervalOf(limit) / 2)

const medianWholeAt = (accounts: Map<string, Account>): number =>
  Float64Array.from(accounts.values(), ({ wholeAt }) => wholeAt).sort()[accounts.size >> 1] as number

/** GCRA: for each key, the time at which its budget will be whole again. */
export class Pacer {
  private seen = new Map<string, Account>()
  private sweepAt = 0
  /** Apart from the rest, so that a flood of new addresses cannot make room and reset a limit. */
  private readonly limited: LRUCache<string, Account>

  constructor(private readonly maxKeys = MAX_CLIENTS) {
    this.limited = new LRUCache({ max: maxKeys })
  }

  /** Counts one request against every budget, or against none if one is spent. */
  take(budgets: readonly Budget[], now: number): Overdraft | undefined {
    const accounts = this.accountsOf(budgets, now)
    const overdraft = this.overdraftOf(budgets, accounts, now)
    if (overdraft) return overdraft
    for (let at = 0; at < budgets.length; at++) this.count(budgets[at] as Budget, accounts[at] as Account)
    return undefined
  }

  /** Like `take`, for a client that may be kept waiting for a shared ledger's word. */
  ask(budgets: readonly Budget[], now: number): Overdraft | undefined | Promise<Overdraft | undefined> {
    return this.take(budgets, now)
  }

  close(): void {}

  protected count(_budget: Budget, account: Account): void {
    account.wholeAt += account.intervalMs
  }

  /** The longest wait among the budgets that are spent. */
  protected overdraftOf(
    budgets: readonly Budget[],
    accounts: readonly Account[],
    now: number,
  ): Overdraft | undefined {
    let overdraft: Overdraft | undefined
    for (let at = 0; at < budgets.length; at++) {
      const { key, limit } = budgets[at] as Budget
      const account = accounts[at] as Account
      if (account.wholeAt - now <= creditOf(limit)) continue
      if (this.seen.delete(key)) this.limited.set(key, account)
      const waitMs = account.wholeAt - now - (limit.burst - 1) * account.intervalMs
      if (!overdraft || waitMs > overdraft.waitMs) overdraft = { limit, waitMs }
    }
    return overdraft
  }

  protected accountsOf(budgets: readonly Budget[], now: number): Account[] {
    if (this.seen.size > this.sweepAt) this.sweep(now)
    return budgets.map((budget) => this.accountOf(budget, now))
  }

  /** A whole budget is as good as none. Most are whole within a second, so the table stays small and in cache. */
  private sweep(now: number): void {
    const { seen, maxKeys } = this
    const owing = new Map<string, Account>()
    const mayGo = seen.size > maxKeys ? medianWholeAt(seen) : Number.NEGATIVE_INFINITY
    seen.forEach((account, key) => {
      if (account.wholeAt > mayGo && (account.wholeAt > now || account.unreported > 0))
        owing.set(key, account)
    })
    this.seen = owing
    this.sweepAt = Math.min(maxKeys, Math.max(FIRST_SWEEP, 2 * owing.size))
  }

  private accountOf({ key, limit }: Budget, now: number): Account {
    const intervalMs = intervalOf(limit)
    let account = this.seen.get(key) ?? this.limited.get(key)
    if (!account) {
      account = { wholeAt: now, intervalMs, unreported: 0 }
      this.seen.set(key, account)
    }
    if (account.intervalMs !== intervalMs) {
      // A debt run up under a stricter limit does not outlast the present one.
      account.wholeAt = Math.min(account.wholeAt, now + limit.burst * intervalMs)
      account.intervalMs = intervalMs
    }
    if (account.wholeAt < now) account.wholeAt = now
    return account
  }
}
