import { LRUCache } from 'lru-cache'
import { canonicalText, fromBytes } from './encoding.js'
import { AS_MEANT, type Group, type Reading, readGroups } from './groups.js'
import { type RobotsRecord, readLines, readRecords } from './records.js'
import { Section } from './section.js'
import { splitTarget } from './target.js'

export interface RobotsCheck {
  allowed: boolean
  /** The line of the deciding rule, from 1. Absent when no rule matched. */
  line?: number
}

/** Sections are built on demand; a file that repeats big groups for many names cannot fill memory. */
const MAX_BUILT_RECORDS = 500_000

/** A parsed robots.txt or ai.robots.txt. */
export class RobotsFile {
  readonly records: readonly RobotsRecord[]
  readonly groups: readonly Group[]
  private readonly lines: readonly string[]
  /** For each token, its groups, and a key that tokens with the same groups share. */
  private readonly byToken = new Map<string, { key: string; groups: Group[] }>()
  private readonly sections = new LRUCache<string, Section>({
    maxSize: MAX_BUILT_RECORDS,
    sizeCalculation: ({ groups }) =>
      Math.min(
        MAX_BUILT_RECORDS,
        groups.reduce((sum, group) => sum + group.records.length, 1),
      ),
  })
  /** A crawler asks under one name, again and again. */
  private lastAsked: { token: string; section: Section | undefined } | undefined

  constructor(file: string | Uint8Array, reading: Reading = AS_MEANT) {
    this.lines = readLines(file)
    this.records = readRecords(this.lines)
    this.groups = readGroups(this.records, reading)
    for (const [index, group] of this.groups.entries()) {
      for (const token of new Set(group.agents.map(({ value }) => reading.token(fromBytes(value))))) {
        const named = this.byToken.get(token) ?? { key: '', groups: [] }
        named.key += `${index},`
        named.groups.push(group)
        if (token) this.byToken.set(token, named)
      }
    }
  }

  /** Every name over a group, lower-cased, `*` included. */
  get tokens(): string[] {
    return [...this.byToken.keys()]
  }

  /**
   * May the crawler with this product token fetch this path (or URL)? Its own group decides, else `*`.
   *
   * @example
   * parseRobots('User-agent: *\nDisallow: /admin/').check('GPTBot', '/admin/') // { allowed: false, line: 2 }
   */
  check(token: string, path: string): RobotsCheck {
    const { rest } = splitTarget(path)
    const fragmentAt = rest.indexOf('#')
    const subject = canonicalText(fragmentAt === -1 ? rest : rest.slice(0, fragmentAt))
    if (subject === '/robots.txt') return { allowed: true }
    if (token !== this.lastAsked?.token)
      this.lastAsked = { token, section: this.section(AS_MEANT.token(token)) ?? this.section('*') }
    const rule = this.lastAsked.section?.rules.match(subject)
    return rule ? { allowed: rule.allow, line: rule.line } : { allowed: true }
  }

  /** The groups that name this lower-case token. */
  section(token: string): Section | undefined {
    const named = this.byToken.get(token)
    return named && this.built(named.key, named.groups)
  }

  /** The groups that name any of one client's tokens. */
  sectionFor(tokens: readonly string[]): Section | undefined {
    if (tokens.length === 1) return this.section(tokens[0] as string)
    const named = tokens.flatMap((token) => this.byToken.get(token) ?? [])
    if (named.length === 0) return undefined
    return this.built(named.map(({ key }) => key).join(''), [
      ...new Set(named.flatMap(({ groups }) => groups)),
    ])
  }

  lineText(line: number): string {
    return fromBytes(this.lines[line - 1] ?? '').trim()
  }

  private built(key: string, groups: readonly Group[]): Section {
    let section = this.sections.get(key)
    if (!section) {
      section = new Section(groups)
      this.sections.set(key, section)
    }
    return section
  }
}

/** Parses a robots.txt, up to 2 MiB of it. It never throws: lines that make no sense are skipped. */
export const parseRobots = (file: string | Uint8Array): RobotsFile => new RobotsFile(file)
