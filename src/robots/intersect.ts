import type { Rule } from './path-rules.js'

/** A rule with its pattern as its author wrote it, which is how some crawlers compare it. */
export interface WrittenRule extends Rule {
  readonly written: string
}

/** Past this many pairs the Allow rules are dropped unexamined, which can only close more. */
const MAX_PAIRS = 4_000_000

const isPrefix = (pattern: string): boolean => !/\*[^*]|\$$/.test(pattern)
const literalStart = (pattern: string): string => /^[^*$]*/.exec(pattern)?.[0] ?? ''

/** Every path that matches `inner` matches `outer`. It may miss a case, and never invents one. */
export const covers = (outer: Rule, inner: Rule): boolean =>
  outer.pattern === inner.pattern ||
  (isPrefix(outer.pattern) && `${literalStart(inner.pattern) || '/'}`.startsWith(literalStart(outer.pattern)))

/** Some path may match both. It may invent a case, and never misses one. */
function mayOverlap(a: Rule, b: Rule): boolean {
  const [first, second] = [literalStart(a.pattern), literalStart(b.pattern)]
  return first.startsWith(second) || second.startsWith(first)
}

/** Extra stars match nothing more, and make a rule outrank a longer one. */
function lengthened(rule: WrittenRule, length: number): WrittenRule | undefined {
  const stars = '*'.repeat(length - Math.min(rule.written.length, rule.pattern.length))
  const pad = (pattern: string): string =>
    pattern.includes('*') ? pattern.replace('*', `*${stars}`) : pattern + stars
  if (rule.pattern.endsWith('$') && !rule.pattern.includes('*')) return undefined
  return { ...rule, pattern: pad(rule.pattern), written: pad(rule.written) }
}

/** The Disallow rules of `list` that `allow` would wrongly outrank if the two stood in one group. */
export function overruledBy(allow: Rule, list: readonly WrittenRule[]): WrittenRule[] {
  const ownExceptions = list.filter((rule) => rule.allow && covers(rule, allow))
  const excepted = Math.max(0, ...ownExceptions.map(({ pattern }) => pattern.length))
  return list.filter(
    (rule) =>
      !rule.allow &&
      rule.pattern.length <= allow.pattern.length &&
      rule.pattern.length > excepted &&
      mayOverlap(rule, allow),
  )
}

/**
 * One list of rules that allows only what all of `lists` allow. Longest match does not compose, so an Allow
 * is dropped where another list closes all of it, and that list's Disallow is lengthened where it closes a part.
 */
export function intersect(lists: readonly (readonly WrittenRule[])[]): WrittenRule[] {
  const all = lists.flat()
  const disallows = all.filter(({ allow }) => !allow)
  if ((all.length - disallows.length) * all.length > MAX_PAIRS) return disallows
  const dropped = new Set<string>()
  const longer = new Map<WrittenRule, WrittenRule>()
  for (const list of lists) {
    for (const allow of list.filter((rule) => rule.allow)) {
      const rivals = lists.flatMap((other) => (other === list ? [] : overruledBy(allow, other)))
      const length = Math.max(allow.pattern.length, allow.written.length) + 1
      const padded = rivals.map((rival) => (covers(rival, allow) ? undefined : lengthened(rival, length)))
      if (padded.includes(undefined)) dropped.add(allow.written)
      else {
        for (const [index, rival] of rivals.entries()) {
          const rule = padded[index] as WrittenRule
          if (rule.pattern.length > (longer.get(rival)?.pattern.length ?? 0)) longer.set(rival, rule)
        }
      }
    }
  }
  return all
    .filter((rule) => !(rule.allow && dropped.has(rule.written)))
    .map((rule) => longer.get(rule) ?? rule)
}
