// Files and limits, in words for the owner.
import type { Rate } from '../config/values.js'
import { inert } from '../insight/terminal.js'
import type { Site } from '../policy/site.js'
import type { SiteFile } from '../policy/site-file.js'
import type { RuleFile, SitePolicy } from '../policy/site-policy.js'
import { TRAINING_GROUP } from '../policy/usage/site-statement.js'
import type { Key } from '../robots/records.js'
import { counted, type Row } from './output.js'

const PERIODS: Record<number, string> = { 1000: 's', 60000: 'm', 3600000: 'h', 86400000: 'd' }

export const describeLimit = ({ rate, burst }: { rate: Rate; burst: number }): string =>
  `${rate.count}/${PERIODS[rate.periodMs] ?? `${rate.periodMs / 1000}s`}, burst ${burst}`

export const ruleCount = (file: RuleFile | undefined): number =>
  file?.parsed.records.filter(({ key, value }) => value && key?.endsWith('allow')).length ?? 0

function describeFile(file: SiteFile, rules: RuleFile | undefined): string {
  if (file.state !== 'found')
    return file.state === 'absent' ? `none (${file.reason})` : `cannot be read: ${inert(file.reason)}`
  if (file.bytes.includes(0))
    return 'not UTF-8 text (UTF-16, perhaps), so crawlers cannot read it. Save it as UTF-8'
  const { groups = [] } = rules?.parsed ?? {}
  return [
    `${counted(ruleCount(rules), 'rule')} in ${counted(groups.length, 'group')}`,
    ...(file.truncated ? ['only the first 2 MiB are read'] : []),
  ].join('; ')
}

export const describeFiles = ({ files, policy }: Site): Row[] =>
  (['robots', 'ai'] as const).map((role) => [files[role].name, describeFile(files[role], policy[role])])

/** The dialects in which the site states how its content may be used. */
export function signalSources({ robots, ai, aiTxt, tdmRep }: SitePolicy): string[] {
  const inDialect = (key: Key, label: string): string[] =>
    [robots, ai].some((file) => file?.parsed.records.some((record) => record.key === key)) ? [label] : []
  return [
    ...inDialect('content-signal', 'Content-Signal'),
    ...inDialect('content-usage', 'Content-Usage'),
    ...(robots?.parsed.section(TRAINING_GROUP) ? [TRAINING_GROUP] : []),
    ...(aiTxt && ruleCount(aiTxt) > 0 ? [aiTxt.name] : []),
    ...(tdmRep?.parsed.entries.length ? [tdmRep.name] : []),
  ]
}
