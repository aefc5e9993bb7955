import { type Budget, Pacer } from './pacer.js'

export interface Claim {
  readonly budgets: readonly Budget[]
  /** How many requests have already been let in. Zero asks whether one more may be, and counts it if so. */
  readonly admitted: number
}

export interface Settlement {
  readonly granted: boolean
  /** For each budget, how long until it is whole again. */
  readonly debtsMs: readonly number[]
}

/** The accounts that several gates share. */
export interface Ledger {
  /** Rejects if it cannot be reached. It need not time out. */
  settle(claims: readonly Claim[]): Promise<Settlement[]>
  /** It did not answer in time. */
  stalled?(): void
  close?(): void
}

/** The accounts that a primary process keeps for its workers. */
export class MemoryLedger extends Pacer {
  settle(claims: readonly Claim[], now: number): Settlement[] {
    return claims.map(({ budgets, admitted }) => {
      const granted = admitted > 0 || !this.take(budgets, now)
      const debtsMs = this.accountsOf(budgets, now).map((account) => {
        account.wholeAt += admitted * account.intervalMs
        return account.wholeAt - now
      })
      return { granted, debtsMs }
    })
  }
}
