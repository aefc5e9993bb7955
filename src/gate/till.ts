import type { Budget, Overdraft, Pacer } from '../limits/pacer.js'
import { conclude, type Decision } from './decision.js'
import { tooFast } from './replies.js'

const slowDown = (decision: Decision, overdraft: Overdraft | undefined): boolean =>
  overdraft !== undefined && conclude(decision, 'limit', overdraft.limit.rule, tooFast(overdraft))

const isFree = ({ request }: Decision, budgets: readonly Budget[]): boolean =>
  budgets.length === 0 || request.rehearsal === true

/** Where one site's budgets are spent. `siteName` keeps them apart from other sites' on the same pacer. */
export class Till {
  constructor(
    private readonly pacer: Pacer,
    private readonly clock: () => number,
    private readonly siteName: string | undefined,
  ) {}

  /** Returns true if the request was over a limit, and is now settled with a 429. */
  charge(decision: Decision, budgets = decision.budgets): boolean {
    return slowDown(decision, this.spendFor(decision, budgets))
  }

  /** Unlike a person, a crawler may be kept waiting for a shared ledger's word. */
  chargeExactly(decision: Decision): Decision | Promise<Decision> {
    if (isFree(decision, decision.budgets)) return decision
    const settle = (overdraft: Overdraft | undefined): Decision => {
      slowDown(decision, overdraft)
      return decision
    }
    const answer = this.pacer.ask(this.ofThisSite(decision.budgets), this.clock())
    return answer instanceof Promise ? answer.then(settle) : settle(answer)
  }

  spendFor(decision: Decision, budgets = decision.budgets): Overdraft | undefined {
    return isFree(decision, budgets) ? undefined : this.spend(budgets)
  }

  spend(budgets: readonly Budget[]): Overdraft | undefined {
    return this.pacer.take(this.ofThisSite(budgets), this.clock())
  }

  private ofThisSite(budgets: readonly Budget[]): readonly Budget[] {
    const { siteName } = this
    return siteName ? budgets.map(({ key, limit }) => ({ key: `${siteName} ${key}`, limit })) : budgets
  }
}
