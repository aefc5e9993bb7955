// Statements that do not reach, or that contradict, one another.
import type { Client } from '../../clients/client.js'
import { isAi, isCrawler } from '../../config/kinds.js'
import { readTarget } from '../../robots/target.js'
import { type Binding, bindingsFor, rulingOn } from '../file-rules.js'
import { writtenRules } from '../publish/render.js'
import { readSignalLine } from '../usage/section-signals.js'
import { refusalIn, type Statement, state } from '../usage/statement.js'
import type { Located } from './finding.js'
import { ANY_PAGE, closes, type Named, namedIn, type Subject, sampleOf } from './subject.js'
import { listed, quoted } from './words.js'

/** Of each group in ai.robots.txt, this many rules are tried for each client. */
const MAX_COMPARED = 200

export function* signalsMissNamedCrawlers({ policy: { robots }, classifier }: Subject): Iterable<Located> {
  const signals =
    robots?.parsed.section('*')?.records('content-signal', 'content-usage').map(readSignalLine) ?? []
  const saysNo = signals.find(({ wishes }) => Object.values(wishes).includes(false))
  if (!robots || !saysNo) return
  const statement: Statement = {}
  for (const { wishes } of signals) state(statement, wishes, '')
  const missed = namedIn(robots.parsed, classifier).filter(
    ({ client, section }) =>
      client &&
      (isAi(client.kind) || client.kind === 'search') &&
      section.records('content-signal', 'content-usage').length === 0 &&
      !closes(section.rules, ANY_PAGE),
  )
  const wouldBeRefused = ({ client }: Named): boolean =>
    client !== undefined && !!refusalIn(statement, client.kind)
  const escaping = missed.filter(wouldBeRefused)
  const reported = escaping.length > 0 ? escaping : missed
  if (reported.length === 0) return
  yield {
    file: robots.name,
    line: saysNo.line,
    code: 'signal-misses-named-crawlers',
    severity: escaping.length > 0 ? 'warning' : 'note',
    message: `A signal speaks only to its own group. This one does not reach ${listed(reported.map(({ name, line }) => `${name} (line ${line})`))}.`,
    fix: 'Repeat this line in the groups that name them.',
  }
}

type Disagreement = 'allow-is-void' | 'contradicted' | 'unseen'

/** Where a client's rules in ai.robots.txt and in robots.txt part ways. */
function* disagreements(
  inAi: Binding,
  inRobots: Binding[],
): Iterable<{ how: Disagreement; line: number; rule?: string }> {
  const isNamedInRobots = inRobots.some(({ general }) => !general)
  const rules = writtenRules(inAi.section, 'allow', 'disallow', 'ai-allow', 'ai-disallow')
  for (const rule of rules.slice(0, MAX_COMPARED)) {
    const sample = sampleOf(rule)
    if (inAi.section.allRules.match(sample)?.line !== rule.line) continue
    const other = rulingOn(inRobots, readTarget(sample))
    const at = { line: rule.line, rule: other?.rule }
    // A named exception to the other file's `*` is no contradiction.
    if (rule.allow && other?.allow === false && !(inAi.general && isNamedInRobots))
      yield { ...at, how: 'allow-is-void' }
    if (!rule.allow && other?.allow !== false)
      yield { ...at, how: other && isNamedInRobots ? 'contradicted' : 'unseen' }
  }
}

export function* filesDisagree({ policy, classifier }: Subject): Iterable<Located> {
  const { ai, robots } = policy
  if (!ai || !robots) return
  const named = [ai, robots].flatMap(({ parsed }) =>
    namedIn(parsed, classifier).flatMap(({ client }) => client ?? []),
  )
  const anyAi: Client = { kind: 'ai-training', name: 'AI crawlers', tokens: [], fallbacks: [] }
  for (const client of [...new Set(named), anyAi].filter(({ kind }) => isAi(kind))) {
    const bindings = bindingsFor(policy, client, isCrawler(client.kind))
    const inAi = bindings.find(({ file }) => file === ai)
    if (!inAi) continue
    for (const { how, line, rule = '' } of disagreements(
      inAi,
      bindings.filter((each) => each !== inAi),
    )) {
      const other = `${rule} says ${quoted(policy.quote(rule) ?? '')}`
      const common = { file: ai.name, line, code: 'files-disagree', topic: how } as const
      if (how === 'unseen') {
        const message = `This closes to ${client.name} what robots.txt leaves open, and crawlers read only robots.txt.`
        const fix =
          'Nothing, if robotgate serves the site: it publishes both as one. Otherwise repeat the rule in robots.txt.'
        yield { ...common, severity: 'note', message, fix }
      } else {
        const message =
          how === 'contradicted'
            ? `This refuses ${client.name}, but ${other}. Crawlers read only robots.txt, so they are invited and then refused.`
            : `This allows ${client.name}, but ${other}. Both files must allow, so this line has no effect.`
        yield { ...common, message, fix: 'Make the two files say the same.' }
      }
    }
  }
}
