import type { Located } from '../finding.js'
import type { Subject } from '../subject.js'
import { checkDeployment, type Deployment } from './deployment.js'
import { checkPages } from './pages.js'
import type { Prober } from './prober.js'

/** The checks that ask the running site. */
export async function* lintLive(
  subject: Subject,
  prober: Prober,
  deployment?: Deployment,
): AsyncIterable<Located> {
  if (deployment) yield* checkDeployment(subject, deployment, prober)
  yield* checkPages(subject, prober)
  if (!prober.stopped) return
  yield {
    file: 'robots.txt',
    line: 0,
    code: 'not-checked',
    topic: 'stopped',
    message: `The live checks stopped early (${prober.stopped}), so they may have missed something.`,
    fix: 'If the site was busy, run lint again later.',
  }
}
