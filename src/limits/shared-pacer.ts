import type { Claim, Ledger, Settlement } from './ledger.js'
import { type Account, type Budget, type Overdraft, Pacer } from './pacer.js'

export interface SharingEnvironment {
  clock(): number
  /** The ledger has stopped answering, with the reason, or has come back. */
  changed(failure: Error | undefined): void
}

interface Question {
  readonly budgets: readonly Budget[]
  answer(overdraft: Overdraft | undefined): void
}

const TIMEOUT_MS = 250
const RETRY_MS = 500
/** Requests are reported in steps of this share of a burst, so most people never reach the ledger at all. */
const REPORTED_SHARE = 1 / 50

/**
 * A Pacer that keeps in step with others through a ledger. `take` decides from what is known here and reports
 * afterwards; what it let in too soon becomes a debt. While the ledger is away, every limit holds locally.
 */
export class SharedPacer extends Pacer {
  private reports = new Map<Account, Budget>()
  private questions: Question[] = []
  /** One exchange is under way or about to start. The next takes all that gathers meanwhile. */
  private busy = false
  private failure: Error | undefined
  private retryAt = 0

  constructor(
    private readonly ledger: Ledger,
    private readonly environment: SharingEnvironment,
  ) {
    super()
  }

  override ask(
    budgets: readonly Budget[],
    now: number,
  ): Overdraft | undefined | Promise<Overdraft | undefined> {
    if (this.failure) return this.take(budgets, now)
    const accounts = this.accountsOf(budgets, now)
    return (
      this.overdraftOf(budgets, accounts, now) ??
      new Promise((answer) => {
        this.questions.push({ budgets, answer })
        this.schedule()
      })
    )
  }

  override close(): void {
    this.ledger.close?.()
  }

  protected override count(budget: Budget, account: Account): void {
    super.count(budget, account)
    if (++account.unreported < budget.limit.burst * REPORTED_SHARE) return
    if (this.failure && (this.busy || this.environment.clock() < this.retryAt)) account.unreported = 0
    else {
      this.reports.set(account, budget)
      this.schedule()
    }
  }

  private schedule(): void {
    if (this.busy || this.questions.length + this.reports.size === 0) return
    this.busy = true
    setImmediate(() => void this.exchange())
  }

  private async exchange(): Promise<void> {
    const { reports, questions } = this
    this.reports = new Map()
    this.questions = []
    const claims: Claim[] = questions.map(({ budgets }) => ({ budgets, admitted: 0 }))
    for (const [account, budget] of reports) {
      claims.push({ budgets: [budget], admitted: account.unreported })
      account.unreported = 0
    }
    try {
      const settlements = await this.settleInTime(claims)
      this.note(undefined)
      for (const [at, { budgets }] of claims.entries()) {
        const overdraft = this.adopt(budgets, settlements[at] as Settlement)
        questions[at]?.answer(overdraft)
      }
    } catch (error) {
      this.note(error as Error)
      const now = this.environment.clock()
      this.retryAt = now + RETRY_MS
      this.reports.clear()
      for (const { budgets, answer } of [...questions, ...this.questions.splice(0)])
        answer(this.take(budgets, now))
    }
    this.busy = false
    this.schedule()
  }

  private settleInTime(claims: readonly Claim[]): Promise<Settlement[]> {
    return new Promise((resolve, reject) => {
      let late: NodeJS.Immediate | undefined
      // An answer that arrived while this process was busy is read before the immediate runs.
      const timer = setTimeout(() => {
        late = setImmediate(() => {
          this.ledger.stalled?.()
          reject(new Error('no answer in time'))
        })
      }, TIMEOUT_MS)
      const stop = (): void => {
        clearTimeout(timer)
        clearImmediate(late)
      }
      void this.ledger.settle(claims).then(resolve, reject).finally(stop)
    })
  }

  private adopt(budgets: readonly Budget[], { granted, debtsMs }: Settlement): Overdraft | undefined {
    const now = this.environment.clock()
    const accounts = this.accountsOf(budgets, now)
    for (const [at, account] of accounts.entries()) {
      account.wholeAt = Math.max(
        account.wholeAt,
        now + (debtsMs[at] ?? 0) + account.unreported * account.intervalMs,
      )
    }
    if (granted) return undefined
    return this.overdraftOf(budgets, accounts, now) ?? { limit: (budgets[0] as Budget).limit, waitMs: 1 }
  }

  private note(failure: Error | undefined): void {
    if (!failure !== !this.failure) this.environment.changed(failure)
    this.failure = failure
  }
}
