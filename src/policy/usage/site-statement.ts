import type { Client } from '../../clients/client.js'
import type { Target } from '../../robots/target.js'
import { type Binding, groupFor } from '../file-rules.js'
import type { SitePolicy } from '../site-policy.js'
import { stateSignals } from './section-signals.js'
import { type Statement, state } from './statement.js'

export const TRAINING_GROUP = '__usage_ai-training'

function stateTrainingGroup(
  statement: Statement,
  { robots }: SitePolicy,
  client: Client,
  target: Target,
): void {
  const section = robots?.parsed.section(TRAINING_GROUP)
  if (!robots || !section || robots.parsed.sectionFor(client.tokens)) return
  const rule = section.rules.judge(target)
  // A path that the group leaves out counts as consent.
  const line = rule?.line ?? section.groups[0]?.agents[0]?.line
  state(statement, { training: rule?.allow ?? true }, `${robots.name}:${line}`)
}

function stateAiTxt(statement: Statement, { aiTxt }: SitePolicy, client: Client, target: Target): void {
  if (!aiTxt) return
  const rule = (groupFor(aiTxt.parsed, client) ?? aiTxt.parsed.section('*'))?.rules.judge(target)
  if (rule) state(statement, { training: rule.allow }, `${aiTxt.name}:${rule.line}`)
}

/** All that the site's files say about what an AI client may do with this target. */
export function siteStatement(
  policy: SitePolicy,
  client: Client,
  bindings: readonly Binding[],
  target: Target,
): Statement {
  const statement: Statement = {}
  const { tdmRep } = policy
  for (const path of [target.written, ...target.resolved]) {
    for (const { file, section } of bindings) stateSignals(statement, file.name, section, path)
    const entry = tdmRep?.parsed.match(path)
    if (entry?.reserved !== undefined)
      state(statement, { training: !entry.reserved }, `${tdmRep?.name}:${entry.line}`)
  }
  stateTrainingGroup(statement, policy, client, target)
  stateAiTxt(statement, policy, client, target)
  return statement
}
