import type { Config } from '../config/schema.js'
import { DISALLOWED } from '../config/scrapers.js'
import type { Budget, Limit } from '../limits/pacer.js'
import { isRead } from '../policy/file-rules.js'
import { PathRules } from '../robots/path-rules.js'
import type { Target } from '../robots/target.js'
import type { Decision } from './decision.js'
import { limitAt } from './pace-plan.js'

interface Surge {
  /** The paths as written, so that a budget keeps its key when the list is reordered. */
  readonly id: string
  readonly paths: PathRules
  readonly takesDisallowed: boolean
  readonly limit: Limit
}

function covers({ paths, takesDisallowed }: Surge, { policy }: Decision, target: Target): boolean {
  if (paths.match(target.written) || target.resolved.some((reading) => paths.match(reading))) return true
  return takesDisallowed && policy?.robots?.parsed.section('*')?.rules.judge(target)?.allow === false
}

/** Which site-wide budget a request counts against. */
export class SurgePlan {
  private readonly surges: readonly Surge[]

  constructor(surges: Config['surge']) {
    this.surges = surges.map(({ paths, rate }, index) => ({
      id: paths.join(' '),
      paths: PathRules.allowing(paths.filter((path) => path !== DISALLOWED)),
      takesDisallowed: paths.includes(DISALLOWED),
      limit: limitAt(`surge[${index}]`, 'surge', { rate }),
    }))
  }

  /** The first that covers it. Its key leaves out the host, which a client is free to make up. */
  budgetFor(decision: Decision, target: Target): Budget | undefined {
    if (this.surges.length === 0 || decision.identity === 'verified') return undefined
    // A refused form loses what somebody typed.
    if (!isRead(decision.request.method)) return undefined
    const surge = this.surges.find((each) => covers(each, decision, target))
    return surge && { key: `surge ${decision.client.kind} ${surge.id}`, limit: surge.limit }
  }
}
