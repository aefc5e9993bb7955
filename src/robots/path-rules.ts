import { canonicalPattern, toBytes } from './encoding.js'
import { PatternTree } from './pattern-tree.js'
import type { Target } from './target.js'

export interface Rule {
  /** In canonical spelling. */
  readonly pattern: string
  readonly allow: boolean
  readonly line: number
}

const UNUSUAL_SPELLING = /[%;]|\/\//

/** Longest match; Allow wins a tie; then the earlier line. */
function outranks(rule: Rule, other: Rule): boolean {
  if (rule.pattern.length !== other.pattern.length) return rule.pattern.length > other.pattern.length
  return rule.allow === other.allow ? rule.line < other.line : rule.allow
}

/** The Allow and Disallow rules that apply to one client. */
export class PathRules extends PatternTree<Rule> {
  constructor(rules: Iterable<Rule>) {
    super(rules, outranks)
  }

  /** Patterns from a config, each as an Allow whose `line` is its place in the list. */
  static allowing(patterns: readonly string[]): PathRules {
    return new PathRules(
      patterns.map((text, line) => ({ pattern: canonicalPattern(toBytes(text)), allow: true, line })),
    )
  }

  /** The deciding rule: a Disallow of any reading of the target, else the match for it as written. */
  judge(target: Target): Rule | undefined {
    const written = this.match(target.written)
    if (written?.allow === false) return written
    // `Allow: /a%2Fb` under `Disallow: /` must not be undone by resolving the very spelling it names.
    const spelledOut = written && !target.hasDotSegment && UNUSUAL_SPELLING.test(written.pattern)
    for (const reading of target.resolved) {
      const rule = this.match(reading)
      if (rule?.allow === false && !(spelledOut && outranks(written, rule))) return rule
    }
    return written
  }

  /** Whether the patterns cover the target wherever an origin takes it to lead. */
  exempts(target: Target): boolean {
    const written = target.ambiguous ? undefined : this.match(target.written)
    if (!written) return false
    return UNUSUAL_SPELLING.test(written.pattern) || target.resolved.every((reading) => this.match(reading))
  }
}
