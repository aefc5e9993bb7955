// Groups as text. Strings here hold bytes, one to a character, as they do in a parsed file.
import type { WrittenRule } from '../../robots/intersect.js'
import type { Key, RobotsRecord } from '../../robots/records.js'
import { rulesOf, type Section } from '../../robots/section.js'

export const EVERYTHING_CLOSED: WrittenRule = { allow: false, pattern: '/', written: '/', line: 0 }

export const writtenRules = (section: Section | undefined, ...keys: Key[]): WrittenRule[] =>
  (section?.records(...keys) ?? [])
    .filter(({ value }) => /^[/*]/.test(value))
    .flatMap((record) => rulesOf(record).map((rule) => ({ ...rule, written: record.value })))

export const crawlRules = (section: Section | undefined): WrittenRule[] =>
  writtenRules(section, 'allow', 'disallow')

/** One `Disallow: /` with no Allow says it all. */
export function ruleLines(rules: readonly WrittenRule[], prefix = ''): string[] {
  const closed = rules.every(({ allow }) => !allow) && rules.some(({ pattern }) => pattern === '/')
  const lines = (closed ? [EVERYTHING_CLOSED] : rules).map(
    ({ allow, written }) => `${prefix}${allow ? 'Allow' : 'Disallow'}: ${written}`,
  )
  return [...new Set(lines)]
}

export const recordLine = ({ name, value }: RobotsRecord): string => `${name}: ${value}`

/** Names that are told the same thing share a group. */
export class GroupWriter {
  /** Bytes of the distinct bodies so far. */
  size = 0
  private readonly namesByBody = new Map<string, string[]>()
  /** Most names bring the very same list, which may be long. */
  private readonly namesByLines = new Map<readonly string[], string[]>()

  add(name: string, lines: readonly string[]): void {
    const names = this.namesByLines.get(lines) ?? this.namesUnder(lines.join('\n'))
    this.namesByLines.set(lines, names)
    names.push(name)
  }

  groups(): string[] {
    return [...this.namesByBody].map(
      ([body, names]) => `${names.map((name) => `User-agent: ${name}\n`).join('')}${body}\n`,
    )
  }

  private namesUnder(body: string): string[] {
    const names = this.namesByBody.get(body) ?? []
    if (names.length === 0) this.size += body.length
    this.namesByBody.set(body, names)
    return names
  }
}
