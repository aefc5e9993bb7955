// Rules that are read, but that add up to something else than they seem to.
import type { Classifier } from '../../clients/classify.js'
import { isAi, isCrawler } from '../../config/kinds.js'
import { fromBytes } from '../../robots/encoding.js'
import { AS_GOOGLE, type Group, readGroups } from '../../robots/groups.js'
import { covers, type WrittenRule } from '../../robots/intersect.js'
import { PathRules } from '../../robots/path-rules.js'
import type { RobotsRecord } from '../../robots/records.js'
import type { RobotsFile } from '../../robots/robots-file.js'
import { rulesOf, type Section } from '../../robots/section.js'
import { crawlRules, writtenRules } from '../publish/render.js'
import type { RuleFile } from '../site-policy.js'
import type { Located } from './finding.js'
import { closes, coversAll, type Named, namedIn, sampleOf, tokenOf } from './subject.js'
import { listed, quoted } from './words.js'

/** Of the rules of `*`, this many are tried against each named group. */
const MAX_COMPARED = 500
const BARE_WORD = /^\/[a-z]+$/i

const disallowsIn = (section: Section | undefined): WrittenRule[] =>
  writtenRules(section, 'disallow', 'ai-disallow')

/** Ad checkers and link previews are given groups of their own so that `*` does not bind them. */
const crawls = ({ client, name }: Named): boolean =>
  client ? isCrawler(client.kind) && !client.entry?.controlToken : !/^mozilla\//i.test(name)

/** A niche crawler that is told "anything goes" is usually an advertising partner, and meant to be. */
const isInvitedPartner = ({ client, section }: Named): boolean =>
  !(client && (isAi(client.kind) || client.kind === 'search')) &&
  disallowsIn(section).length === 0 &&
  section.records('allow', 'disallow').length > 0

export function* namedGroupsOpenPaths(
  { name: file, parsed }: RuleFile,
  classifier: Classifier,
): Iterable<Located> {
  const general = parsed.section('*')
  // Under `Disallow: /`, naming a crawler is the way to let it in.
  if (!general || disallowsIn(general).some(coversAll)) return
  const closed = disallowsIn(general)
    .slice(0, MAX_COMPARED)
    .filter((rule) => closes(general.allRules, sampleOf(rule)))
  const openedBy = new Map<Section, WrittenRule[]>()
  const slips: (Named & { opened: WrittenRule[] })[] = []
  for (const named of namedIn(parsed, classifier).filter(crawls)) {
    const { section } = named
    const opened =
      openedBy.get(section) ??
      closed.filter((rule) => {
        // An Allow for that very path is deliberate.
        const own = section.allRules.match(sampleOf(rule))
        return !own || (own.allow && coversAll(own))
      })
    openedBy.set(section, opened)
    if (opened.length > 0) slips.push({ ...named, opened })
  }
  // Whoever repeated most of the rules knew that they must be repeated.
  const isUnaware = (slip: (typeof slips)[number]): boolean =>
    slip.opened.length * 2 >= closed.length && !isInvitedPartner(slip)
  for (const alike of [slips.filter(isUnaware), slips.filter((slip) => !isUnaware(slip))]) {
    const [first, ...others] = alike
    if (!first) continue
    const paths = listed(first.opened.map(({ written }) => fromBytes(written)))
    const likewise = others.length > 0 ? ` Likewise ${listed(others.map(({ name }) => name))}.` : ''
    const message = `A crawler with a group of its own ignores the * group, so ${first.name} may fetch ${paths}, which * closes.${likewise}`
    const fix = 'Repeat those Disallow lines in this group, or delete the group if * should apply.'
    const severity = isUnaware(first) ? 'warning' : 'note'
    for (const { line } of alike)
      yield { file, line, code: 'named-group-opens-paths', severity, message, fix }
  }
}

/** The names of a Google group that their author had finished with before its last name. */
function leftOpen({ agents, records }: Group, parsed: RobotsFile): RobotsRecord[] {
  const last = agents.at(-1)?.line ?? 0
  const lastBreak = records.findLast(({ line }) => line < last)?.line ?? 0
  const standsApart = (agent: RobotsRecord): boolean =>
    tokenOf(agent) === '*' && agent.line < last && parsed.lineText(agent.line + 1) === ''
  return agents.filter((agent) => agent.line < lastBreak || standsApart(agent))
}

export function* groupsRunTogether(
  { name: file, parsed }: RuleFile,
  classifier: Classifier,
): Iterable<Located> {
  for (const group of readGroups(parsed.records, AS_GOOGLE)) {
    const open = leftOpen(group, parsed)
    if (open.length === 0) continue
    const taken = group.records.filter(({ key }) => key === 'disallow').flatMap(rulesOf)
    const takenLines = new Set(taken.map(({ line }) => line))
    const ownRules = new Map<Section | undefined, PathRules>()
    for (const agent of open) {
      const section = parsed.section(tokenOf(agent))
      const own =
        ownRules.get(section) ??
        new PathRules(crawlRules(section).filter(({ line }) => !takenLines.has(line)))
      ownRules.set(section, own)
      const rule = taken.find((each) => !closes(own, sampleOf(each)))
      if (!rule) continue
      const isEveryone = tokenOf(agent) === '*'
      const who = isEveryone ? 'every crawler without a group of its own' : fromBytes(agent.value)
      yield {
        file,
        line: agent.line,
        code: 'groups-run-together',
        severity:
          coversAll(rule) && (isEveryone || classifier.named(who)?.kind === 'search') ? 'error' : 'warning',
        message: `Only Allow or Disallow ends a group, so for Google and parsers like it this one runs on into the next: ${quoted(parsed.lineText(rule.line))} on line ${rule.line} also binds ${who}.`,
        fix: 'End this group with an empty "Disallow:" line, or with rules of its own.',
      }
    }
  }
}

export function* allowsCancelDisallows(
  { name: file, parsed }: RuleFile,
  isAiFile: boolean,
): Iterable<Located> {
  for (const section of new Set(parsed.tokens.flatMap((token) => parsed.section(token) ?? []))) {
    if (section.records('allow', 'ai-allow').length === 0) continue
    const rules = isAiFile ? section.allRules : section.rules
    for (const disallow of isAiFile ? disallowsIn(section) : writtenRules(section, 'disallow')) {
      const winner = rules.match(sampleOf(disallow))
      if (!winner?.allow || !covers(winner, disallow)) continue
      const why =
        winner.pattern.length === disallow.pattern.length ? 'Allow wins a tie' : 'the longer rule wins'
      yield {
        file,
        line: winner.line,
        code: 'allow-cancels-disallow',
        message: `This cancels ${quoted(parsed.lineText(disallow.line))} on line ${disallow.line}: both bind the same crawler, and ${why}, whatever their order.`,
        fix: 'Delete the line that you do not mean.',
      }
    }
  }
}

export function* broadPrefixes({ name: file, parsed }: RuleFile): Iterable<Located> {
  const words = disallowsIn(parsed.section('*')).filter(({ pattern }) => BARE_WORD.test(pattern))
  // The shortest is the likeliest to catch something else.
  for (const { pattern, line } of words.sort((a, b) => a.pattern.length - b.pattern.length)) {
    yield {
      file,
      line,
      code: 'broad-prefix',
      message: `A rule is a prefix: ${pattern} also closes ${pattern}-anything, not only ${pattern} and what is under it.`,
      fix: `If you mean only that page and folder, write two rules: ${pattern}$ and ${pattern}/`,
    }
  }
}
