import { Classifier } from '../../dist/clients/classify.js'
import { isAi } from '../../dist/config/kinds.js'

export const AI_NAMES = new Classifier()
  .clients()
  .flatMap(({ kind, name }) => (isAi(kind) && name ? [name] : []))

/** One alternation of names, in the style of the ai.robots.txt project's server snippets. */
export const BLOCKLIST = `(${AI_NAMES.map((name) => name.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')).join('|')})`
