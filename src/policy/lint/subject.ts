import type { Classifier } from '../../clients/classify.js'
import type { Client } from '../../clients/client.js'
import { fromBytes } from '../../robots/encoding.js'
import { AS_MEANT } from '../../robots/groups.js'
import type { PathRules, Rule } from '../../robots/path-rules.js'
import type { RobotsRecord } from '../../robots/records.js'
import type { RobotsFile } from '../../robots/robots-file.js'
import type { Section } from '../../robots/section.js'
import { readTarget } from '../../robots/target.js'
import { bindingsFor, type Ruling, rulingOn } from '../file-rules.js'
import type { SiteFiles, SitePolicy } from '../site-policy.js'
import { TRAINING_GROUP } from '../usage/site-statement.js'

/** What the checks look at. */
export interface Subject {
  readonly policy: SitePolicy
  /** The site's own. `policy.files` may be another site's, and differ on why a file is missing. */
  readonly files: SiteFiles
  readonly classifier: Classifier
}

/** A name over a group. */
export interface Named {
  readonly name: string
  readonly line: number
  readonly section: Section
  readonly client: Client | undefined
}

/** Stands for any text: no real rule holds it. */
const FILLER = 'zq0'
export const ANY_PAGE = `/${FILLER}`

export const tokenOf = ({ value }: RobotsRecord): string => AS_MEANT.token(fromBytes(value))

/** A path that the pattern matches, and that as few other patterns match as can be. */
export function sampleOf({ pattern }: Rule): string {
  const path = (pattern.endsWith('$') ? pattern.slice(0, -1) : `${pattern}*`).replace(/\*+/g, FILLER)
  return path.startsWith('/') ? path : `/${path}`
}

export const coversAll = ({ pattern }: Rule): boolean => /^\/?\**$/.test(pattern)

export const closes = (rules: PathRules, path: string): boolean => rules.match(path)?.allow === false

/** Each crawler that a file names, at its first line. */
export function namedIn(parsed: RobotsFile, classifier: Classifier): Named[] {
  const named = new Map<string, Named>()
  for (const agent of parsed.groups.flatMap(({ agents }) => agents)) {
    const token = tokenOf(agent)
    if (token === '*' || token === TRAINING_GROUP || named.has(token)) continue
    const section = parsed.section(token)
    const name = fromBytes(agent.value)
    if (section) named.set(token, { name, line: agent.line, section, client: classifier.named(token) })
  }
  return [...named.values()]
}

export type Refusal = Ruling & { readonly file: string; readonly line: number }

/** The rule that closes a path to a client, if it obeys `*`. */
export function refusalOf(policy: SitePolicy, client: Client, path: string): Refusal | undefined {
  const ruling = rulingOn(bindingsFor(policy, client, true), readTarget(path))
  if (ruling?.allow !== false) return undefined
  const [file = '', line] = ruling.rule.split(':')
  return { ...ruling, file, line: Number(line) }
}

/** The rule that closes the site as a whole to a client, its home page included. */
export const shutOutBy = (policy: SitePolicy, client: Client): Refusal | undefined =>
  refusalOf(policy, client, ANY_PAGE) && refusalOf(policy, client, '/')

export const clientsNamed = (classifier: Classifier, names: readonly string[]): Client[] =>
  names.flatMap((name) => classifier.named(name) ?? [])

export const namesOf = (clients: readonly Client[]): string[] => clients.flatMap(({ name }) => name ?? [])
