import { canonicalPattern } from './encoding.js'
import type { Group } from './groups.js'
import { PathRules, type Rule } from './path-rules.js'
import type { Key, RobotsRecord } from './records.js'

export interface CrawlDelay {
  readonly seconds: number
  readonly line: number
}

const INDEX_PAGE = /\/index\.htm[^/]*$/
const SECONDS = /^(?:\d+(?:\.\d*)?|\.\d+)(?= *(?:s|secs?|seconds?)?$)/i

export function rulesOf({ key, value, line }: RobotsRecord): Rule[] {
  if (!value) return []
  const rule = { pattern: canonicalPattern(value), allow: key === 'allow' || key === 'ai-allow', line }
  // As Google does: allowing `/d/index.html` allows `/d/` too.
  return rule.allow && INDEX_PAGE.test(rule.pattern)
    ? [rule, { ...rule, pattern: rule.pattern.replace(INDEX_PAGE, '/$$') }]
    : [rule]
}

export const delayOf = ({ value, line }: RobotsRecord): CrawlDelay => ({
  seconds: Number(SECONDS.exec(value)?.[0]),
  line,
})

/** All that a file says to one client: its groups, merged. */
export class Section {
  /** Allow and Disallow. */
  readonly rules: PathRules
  /** AI-Allow and AI-Disallow. */
  readonly aiRules: PathRules
  /** Of several the shortest, so that no reading of the file earns a 429. */
  readonly crawlDelay: CrawlDelay | undefined
  private bothKinds: PathRules | undefined

  constructor(readonly groups: readonly Group[]) {
    this.rules = this.pathRules('allow', 'disallow')
    this.aiRules = this.pathRules('ai-allow', 'ai-disallow')
    this.crawlDelay = this.records('crawl-delay')
      .map(delayOf)
      .filter(({ seconds }) => Number.isFinite(seconds))
      .sort((a, b) => a.seconds - b.seconds)[0]
  }

  /** Both kinds of rule as one list, which is how ai.robots.txt is read. */
  get allRules(): PathRules {
    this.bothKinds ??= this.pathRules('allow', 'disallow', 'ai-allow', 'ai-disallow')
    return this.bothKinds
  }

  records(...keys: Key[]): RobotsRecord[] {
    const found: RobotsRecord[] = []
    for (const { records } of this.groups) {
      for (const record of records) if (keys.includes(record.key as Key)) found.push(record)
    }
    return found
  }

  private pathRules(...keys: Key[]): PathRules {
    const rules: Rule[] = []
    for (const record of this.records(...keys)) for (const rule of rulesOf(record)) rules.push(rule)
    return new PathRules(rules)
  }
}
