// What a site's robots files say to one client. Pure: no clock, no I/O.
import type { Client } from '../clients/client.js'
import { isAi, type Kind } from '../config/kinds.js'
import type { PathRules } from '../robots/path-rules.js'
import type { RobotsFile } from '../robots/robots-file.js'
import type { Section } from '../robots/section.js'
import type { Target } from '../robots/target.js'
import type { RuleFile, SitePolicy } from './site-policy.js'

/** The part of one file that a client reads. */
export interface Binding {
  readonly file: RuleFile
  readonly section: Section
  /** It is the `*` group: the file does not name the client. */
  readonly general: boolean
  /** The rules in it that bind the client. */
  readonly rules: readonly PathRules[]
  /** False where only its statements about AI do, as for an AI agent under robots.txt's `*`. */
  readonly crawlRulesBind: boolean
}

export interface Ruling {
  readonly allow: boolean
  /** Such as `robots.txt:12`. */
  readonly rule: string
  readonly general: boolean
}

const GOVERNED_BY_ANY_METHOD: ReadonlySet<Kind> = new Set(['ai-training', 'ai-search', 'seo'])

export const isRead = (method: string): boolean => method === 'GET' || method === 'HEAD'

/** A webhook's POST to a disallowed path is not crawling. */
export const filesGovern = (kind: Kind, method: string): boolean =>
  isRead(method) || GOVERNED_BY_ANY_METHOD.has(kind)

/** The group that names a client, or that it falls back to. Never `*`. */
export function groupFor(parsed: RobotsFile, client: Client): Section | undefined {
  let section = parsed.sectionFor(client.tokens)
  for (const token of client.fallbacks) section ??= parsed.section(token)
  return section
}

function robotsBinding(file: RuleFile, client: Client, isCrawling: boolean): Binding | undefined {
  const ai = isAi(client.kind)
  const named = groupFor(file.parsed, client)
  const section = named ?? (isCrawling || ai ? file.parsed.section('*') : undefined)
  if (!section) return undefined
  const crawlRulesBind = named !== undefined || isCrawling
  const rules = crawlRulesBind ? [section.rules] : []
  if (ai) rules.push(section.aiRules)
  return { file, section, general: !named, rules, crawlRulesBind }
}

export function aiBinding(file: RuleFile, client: Client): Binding | undefined {
  const ai = isAi(client.kind)
  if (!ai && client.kind !== 'crawler') return undefined
  const named = groupFor(file.parsed, client)
  const section = named ?? (ai ? file.parsed.section('*') : undefined)
  return section && { file, section, general: !named, rules: [section.allRules], crawlRulesBind: true }
}

/** `isCrawling`: the `*` group of robots.txt binds this client. */
export function bindingsFor({ robots, ai }: SitePolicy, client: Client, isCrawling: boolean): Binding[] {
  const inRobots = robots && robotsBinding(robots, client, isCrawling)
  const inAi = ai && aiBinding(ai, client)
  const bindings = inRobots ? [inRobots] : []
  if (inAi) bindings.push(inAi)
  return bindings
}

/** The first refusal, since every file must allow; else the last Allow that matched. */
export function rulingOn(bindings: readonly Binding[], target: Target): Ruling | undefined {
  let ruling: Ruling | undefined
  for (const { file, general, rules } of bindings) {
    for (const each of rules) {
      const rule = each.judge(target)
      if (!rule) continue
      ruling = { allow: rule.allow, rule: `${file.name}:${rule.line}`, general }
      if (!rule.allow) return ruling
    }
  }
  return ruling
}
