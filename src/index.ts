import { Classifier } from './clients/classify.js'
import type { Kind } from './config/kinds.js'

export type { Kind } from './config/kinds.js'
export { ConfigError } from './config/problems.js'
export {
  createGate,
  type GateRequest,
  type RobotGate,
  type Verdict,
} from './gate/create-gate.js'
export type { Action, Identity, Reply } from './gate/decision.js'
export type { GateOptions, SiteOptions } from './gate/options.js'
export { parseRobots, type RobotsCheck, type RobotsFile } from './robots/robots-file.js'

export interface Classification {
  kind: Kind
  /** Absent for a browser. */
  name?: string
  operator?: string
}

let classifier: Classifier | undefined

/**
 * Who a User-Agent claims to be.
 *
 * @example
 * classify('GPTBot/1.4') // { kind: 'ai-training', name: 'GPTBot', operator: 'OpenAI' }
 */
export function classify(userAgent: string | null | undefined): Classification {
  classifier ??= new Classifier()
  const { kind, name, operator } = classifier.classify(userAgent ?? '')
  if (name === undefined) return { kind }
  return operator === undefined ? { kind, name } : { kind, name, operator }
}
