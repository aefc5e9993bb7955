import { canonicalPattern, toBytes } from '../../robots/encoding.js'
import { intersect, overruledBy, type WrittenRule } from '../../robots/intersect.js'
import type { RobotsFile } from '../../robots/robots-file.js'
import type { Section } from '../../robots/section.js'
import { aiBinding, groupFor } from '../file-rules.js'
import type { SitePolicy } from '../site-policy.js'
import { TRAINING_GROUP } from '../usage/site-statement.js'
import { type Addressee, misleadingNames } from './addressees.js'
import { MAX_PUBLISHED_BYTES } from './block.js'
import { crawlRules, EVERYTHING_CLOSED, GroupWriter, recordLine, ruleLines, writtenRules } from './render.js'

/** An Allow in the origin's own file that outranks what the block tells a crawler. */
export interface Overruled {
  readonly name: string
  readonly line: number
}

/** The origin's robots.txt as its author meant it and as Google reads it. The block must be safe in both. */
export type Readings = readonly [meant: RobotsFile, google: RobotsFile]

/** What one name is told. */
interface Telling {
  readonly lines: readonly string[]
  readonly overruledAt: number | undefined
}

interface Situation {
  /** In each reading: the group that the name has now, and whether that group is its own. */
  readonly current: readonly { section: Section | undefined; own: boolean }[]
  readonly refused: boolean
  readonly inAiFile: Section | undefined
  /** Naming a crawler exempts it from the training group, so that group's rules are repeated too. */
  readonly training: Section | undefined
  readonly grantedPaths: readonly string[]
}

const aiFileRules = (section: Section | undefined): WrittenRule[] =>
  writtenRules(section, 'allow', 'disallow', 'ai-allow', 'ai-disallow')

const grantRule = (path: string): WrittenRule => {
  const written = toBytes(path)
  return { allow: true, written, pattern: canonicalPattern(written), line: 0 }
}

function tell({ current, refused, inAiFile, training, grantedPaths }: Situation): Telling {
  const added = refused ? [EVERYTHING_CLOSED] : aiFileRules(inAiFile)
  const addsRefusal = added.some(({ allow }) => !allow)
  if (!addsRefusal && grantedPaths.length === 0) return { lines: [], overruledAt: undefined }
  const lists = current.map(({ section }) => crawlRules(section))
  const [meant = [], google = []] = lists
  const existing = ruleLines(meant).join() === ruleLines(google).join() ? [meant] : lists
  const rules = refused ? added : intersect([...existing, added, crawlRules(training)])
  const ownRules = lists.filter((_, index) => current[index]?.own).flat()
  const closesAnything = rules.some(({ allow }) => !allow)
  const grants = closesAnything ? grantedPaths.map(grantRule) : []

  const isOwn = current.every(({ own }) => own)
  const inGoogle = new Set(ruleLines(google))
  const present = new Set(isOwn ? ruleLines(meant).filter((line) => inGoogle.has(line)) : [])
  const lines = ruleLines([...rules, ...grants]).filter((line) => !present.has(line))
  // Naming a crawler cancels all that `*` says to it, not only the paths.
  const inherited =
    isOwn || refused
      ? []
      : (current[0]?.section?.records('crawl-delay', 'content-signal', 'content-usage') ?? [])
  const changes = addsRefusal || grants.length > 0
  const kept = new Set(rules.map(({ written, allow }) => allow && written))
  const overruling = ownRules.find(
    (rule) => rule.allow && !kept.has(rule.written) && overruledBy(rule, added).length > 0,
  )
  return {
    lines: changes && lines.length > 0 ? [...inherited.map(recordLine), ...lines] : [],
    overruledAt: overruling?.line,
  }
}

/** Thousands of names fall into a handful of situations. */
function memoised(): (situation: Situation) => Telling {
  const ids = new Map<unknown, number>()
  const told = new Map<string, Telling>()
  const idOf = (part: unknown): number => ids.get(part) ?? (ids.set(part, ids.size).get(part) as number)
  return (situation) => {
    const { current, refused, inAiFile, training, grantedPaths } = situation
    const key = [
      ...current.flatMap(({ section, own }) => [section, own]),
      refused,
      inAiFile,
      training,
      ...grantedPaths,
    ]
      .map(idOf)
      .join()
    return told.get(key) ?? (told.set(key, tell(situation)).get(key) as Telling)
  }
}

/** The groups that show crawlers the refusals and grants which robots.txt does not hold. */
export function additionsFor(
  addressees: readonly Addressee[],
  policy: SitePolicy,
  readings: Readings,
): { groups: string[]; overruled: Overruled[] } {
  const [meant] = readings
  const tellOnce = memoised()
  const misleads = misleadingNames(addressees, meant)
  const spared = new Set(addressees.flatMap(({ client, allowedBy }) => (allowedBy ? client.tokens : [])))
  const writer = new GroupWriter()
  const overruled: Overruled[] = []
  for (const { client, names, blockedBy, grants } of addressees) {
    // Each group may repeat all of `*`, and past this size none is published.
    if (writer.size > MAX_PUBLISHED_BYTES) break
    const inAiFile = policy.ai && aiBinding(policy.ai, client)?.section
    if (!blockedBy && !inAiFile && grants.length === 0) continue
    for (const name of names) {
      const token = name.toLowerCase()
      if (spared.has(token) || misleads(name, blockedBy !== undefined && grants.length === 0)) continue
      spared.add(token)
      const current = readings.map((file) => {
        const own = file.section(token)
        return { section: own ?? groupFor(file, client) ?? file.section('*'), own: own !== undefined }
      })
      const readsTrainingGroup = client.kind === 'ai-training' && !current[0]?.own
      const { lines, overruledAt } = tellOnce({
        current,
        refused: blockedBy !== undefined,
        inAiFile,
        training: readsTrainingGroup ? meant.section(TRAINING_GROUP) : undefined,
        grantedPaths: grants.flatMap(({ patterns }) => patterns),
      })
      if (lines.length > 0) writer.add(name, lines)
      if (overruledAt) overruled.push({ name, line: overruledAt })
    }
  }
  return { groups: writer.groups(), overruled }
}
