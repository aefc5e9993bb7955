import type { Client } from '../clients/client.js'
import { isAi } from '../config/kinds.js'
import type { Config } from '../config/schema.js'
import type { Gate } from '../gate/gate.js'
import type { GateSet } from '../gate/gate-set.js'
import { rehearse } from '../gate/rehearse.js'
import type { Rulebook } from '../gate/rulebook.js'
import { DEFAULT_SITE } from '../gate/site-map.js'
import { inert } from '../insight/terminal.js'
import { type Code, fold } from '../policy/lint/finding.js'
import { readingFaults } from '../policy/lint/lint-files.js'
import type { Site } from '../policy/site.js'
import { isUnreachable } from '../policy/site-file.js'
import { describeFiles, describeLimit, ruleCount, signalSources } from './describe.js'
import { counted, type Row, some, table } from './output.js'

const UNLISTED_CRAWLER = 'UnlistedBot/1.0'
/** A client refused on both is refused on the site as a whole. */
const SAMPLE_PATHS = ['/', '/zz-any-page']
/** Named first, since owners know them. */
const WELL_KNOWN = [
  'Googlebot',
  'bingbot',
  'GPTBot',
  'ClaudeBot',
  'CCBot',
  'PerplexityBot',
  'Bytespider',
  'AhrefsBot',
]

async function isShutOut(gate: Gate, userAgent: string, host?: string): Promise<boolean> {
  for (const target of SAMPLE_PATHS) {
    if ((await rehearse(gate, { userAgent, target, host })).action !== 'deny') return false
  }
  return true
}

function namesOf(clients: readonly Client[]): string[] {
  const names = clients.flatMap(({ name }) => name ?? [])
  return [...new Set([...WELL_KNOWN.filter((name) => names.includes(name)), ...names])]
}

async function refusals(gate: Gate, site: Site, host?: string): Promise<Row[]> {
  const { classifier, config } = gate.rulebook
  const shutOut: Client[] = []
  for (const client of classifier.clients()) {
    if (!client.entry?.controlToken && (await isShutOut(gate, `${client.name}/1.0`, host)))
      shutOut.push(client)
  }
  const ai = namesOf(shutOut.filter(({ kind }) => isAi(kind)))
  const search = namesOf(shutOut.filter(({ kind }) => kind === 'search'))
  const others = namesOf(shutOut.filter(({ kind }) => !isAi(kind) && kind !== 'search'))
  const uncatalogued = config.block.agents.filter(
    (agent) => agent instanceof RegExp || !classifier.named(agent),
  )
  const hasPathRules = ruleCount(site.policy.robots) + ruleCount(site.policy.ai) > 0
  const lines = [
    search.length > 0 && `SEARCH ENGINES: ${some(search)}`,
    ai.length > 0 && `AI: ${some(ai)}`,
    others.length > 0 && some(others),
    (await isShutOut(gate, UNLISTED_CRAWLER, host)) && 'every unlisted crawler',
    uncatalogued.length > 0 && `clients that match ${some(uncatalogued.map(String))}`,
    config.block.addresses.length > 0 && `anybody from ${counted(config.block.addresses.length, 'network')}`,
    hasPathRules && 'any crawler on a path that the files close to it',
  ].filter((line) => line !== false)
  if (isUnreachable(site.files.robots))
    lines.push('crawlers other than search engines get 503 until robots.txt can be read')
  if (lines.length === 0) {
    return [
      [
        'Refused',
        signalSources(site.policy).length > 0
          ? 'only where a signal says no'
          : 'nobody: the site has no rules',
      ],
    ]
  }
  return lines.map((line, index) => [
    index > 0 ? '' : config.mode === 'observe' ? 'Would refuse' : 'Refused',
    line,
  ])
}

const SHOWN_FAULTS = 3
/** Requests wait while lines are checked, and a file can hold a million. */
const CHECKED_LINES = 10_000
/** The line about the file itself already tells these. */
const TOLD: readonly Code[] = ['wrong-status', 'wrong-encoding']

function misreadLines({ policy, files }: Site, { classifier }: Rulebook): Row[] {
  const faults = fold(readingFaults({ policy, files, classifier }, CHECKED_LINES)).filter(
    ({ severity, code }) => severity !== 'note' && !TOLD.includes(code),
  )
  const lines = faults
    .slice(0, SHOWN_FAULTS)
    .map(({ file, line, message }) => inert(`${file}${line ? `:${line}` : ''}: ${message}`))
  if (lines.length > 0) lines.push('robotgate lint gives every fault with its fix.')
  return lines.map((line, index) => [index > 0 ? '' : 'Faults', line])
}

const presetRow = ({ owner: { preset } }: Rulebook): Row[] =>
  preset ? [['Preset', `${preset.name}: ${preset.description}`]] : []

function pace({ crawler, other }: Config['limits']): Row {
  const [crawlers, others] = [crawler, other].map((limit) =>
    limit === 'off' ? 'no limit' : describeLimit(limit),
  )
  return ['Per address', `crawlers ${crawlers}; others ${others}`]
}

function signals({ policy }: Site, { signals: enforced }: Config): Row[] {
  const sources = signalSources(policy)
  return sources.length > 0 ? [['Signals', sources.join(', ') + (enforced ? '' : ' (not enforced)')]] : []
}

const GEMINI_NOTE = `Note: refusing Google-Extended also keeps the site out of Gemini's grounded answers (not out of Search). To stay in them, set allow: { agents: [Google-Extended] } and give Google-Extended its own group in robots.txt.`

/** Where the published robots.txt says more, or less, than the owner may expect. */
export function publishingNotes(
  { config, owner, publisher, classifier }: Rulebook,
  { policy, files }: Site,
): string[] {
  if (!config.publish || config.mode === 'observe') return []
  const token = classifier.named('Google-Extended')
  const endsGrounding =
    token &&
    owner.preset?.usage.input &&
    !owner.preset.usage.training &&
    !owner.standingOf(token, '').allowedBy
  const { overruled, tooLarge } =
    files.robots.state === 'failed' ? { overruled: [], tooLarge: false } : publisher.robots(policy)
  const lines = [...new Set(overruled.map(({ line }) => `robots.txt:${line}`))]
  return [
    endsGrounding && GEMINI_NOTE,
    overruled.length > 0 &&
      `Note: the Allow at ${some(lines)} outranks what the gate publishes for ${some(overruled.map(({ name }) => name))}. The refusal is enforced, but robots.txt cannot show it until that line goes.`,
    tooLarge &&
      'Note: robots.txt would pass 500 KiB with the additions, so they are enforced but not published.',
  ].filter((note) => typeof note === 'string')
}

async function summaryOf(gate: Gate, name: string): Promise<string[]> {
  const { rulebook } = gate
  const { origin, robots, limits } = rulebook.config
  const heading = name === DEFAULT_SITE ? [] : [`${name} (${origin?.href ?? robots})`]
  // Each host under a wildcard has files of its own.
  const host = name.startsWith('*') ? undefined : name || undefined
  const site = await gate.load(host)
  if (!site) return heading
  const rows = [
    ...describeFiles(site),
    ...misreadLines(site, rulebook),
    ...signals(site, rulebook.config),
    ...presetRow(rulebook),
    ...(await refusals(gate, site, host)),
    pace(limits),
  ]
  return [...heading, table(rows), ...publishingNotes(rulebook, site)]
}

/** What was found and what will be refused. */
export async function summaryOfSites({ byName }: GateSet): Promise<string> {
  const parts = (await Promise.all([...byName].map(([name, gate]) => summaryOf(gate, name)))).flat()
  // Sites inherit the preset, and one note about it is enough.
  return parts.filter((part, index) => part !== GEMINI_NOTE || index === parts.indexOf(part)).join('\n')
}

export function purposeOf({ origin, sites, forwardAuth, mode }: Config): string {
  const named = Object.keys(sites).length
  const served = forwardAuth
    ? [`checks from ${forwardAuth}`]
    : [origin?.href, named > 0 && counted(named, 'site')]
  return `for ${served.filter(Boolean).join(' and ')}${mode === 'observe' ? ', observing only' : ''}`
}
