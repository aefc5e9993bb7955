import type { Client } from '../../clients/client.js'
import { AI_KINDS, isAi, isCrawler } from '../../config/kinds.js'
import { toBytes } from '../../robots/encoding.js'
import { intersect } from '../../robots/intersect.js'
import type { Section } from '../../robots/section.js'
import { type Binding, bindingsFor } from '../file-rules.js'
import type { Standing } from '../owner-rules.js'
import type { SitePolicy } from '../site-policy.js'
import { type Audience, addresseesOf } from './addressees.js'
import { crawlRules, GroupWriter, recordLine, ruleLines, writtenRules } from './render.js'

const UNLISTED_AI: Client = { kind: AI_KINDS[0], name: 'UnlistedAIBot', tokens: [], fallbacks: [] }

function boundLines(bindings: readonly Binding[]): string[] {
  const lists = bindings.flatMap(({ section, crawlRulesBind }) => [
    crawlRulesBind ? crawlRules(section) : [],
    writtenRules(section, 'ai-allow', 'ai-disallow'),
  ])
  const said = bindings.flatMap(({ section }) =>
    section.records('content-signal', 'content-usage', 'ai-attribution', 'ai-license'),
  )
  const rules = ruleLines(intersect(lists), 'AI-')
  return [...said.map(recordLine), ...(rules.length > 0 ? rules : ['AI-Allow: /'])]
}

/** The policy for AI clients as one file, for a site that has no ai.robots.txt of its own. */
export function writeAiRobots(policy: SitePolicy, audience: Audience): string {
  const { owner } = audience
  const attribution = owner.preset?.attribution ? [`AI-Attribution: ${owner.preset.attribution}`] : []
  const known = new Map<Section | undefined, Map<boolean, string[]>>()

  function linesFor(client: Client, { allowedBy, blockedBy, grants }: Standing): string[] {
    if (allowedBy) return [...attribution, 'AI-Allow: /']
    const granted = grants.flatMap(({ patterns }) => patterns.map((path) => `AI-Allow: ${toBytes(path)}`))
    if (blockedBy) return ['AI-Disallow: /', ...granted]
    const bindings = bindingsFor(policy, client, isCrawler(client.kind))
    const { section, crawlRulesBind = false } = bindings[0] ?? {}
    const bySection = known.get(section) ?? new Map<boolean, string[]>()
    const lines = bySection.get(crawlRulesBind) ?? boundLines(bindings)
    known.set(section, bySection.set(crawlRulesBind, lines))
    return [...attribution, ...lines, ...granted]
  }

  const writer = new GroupWriter()
  const general = linesFor(UNLISTED_AI, owner.standingOf(UNLISTED_AI, ''))
  writer.add('*', general)
  for (const addressee of addresseesOf(audience).filter(({ client }) => isAi(client.kind))) {
    const lines = linesFor(addressee.client, addressee)
    if (lines.join() !== general.join()) for (const name of addressee.names) writer.add(name, lines)
  }
  return writer.groups().join('\n')
}
