import { isUrl } from '../config/endpoints.js'
import { nearest } from '../config/keys.js'
import { loadConfig } from '../config/load.js'
import { ConfigError } from '../config/problems.js'
import { Gate } from '../gate/gate.js'
import { checkConfigured } from '../policy/lint/configured.js'
import { CODES, fold, type Located } from '../policy/lint/finding.js'
import { lintFiles } from '../policy/lint/lint-files.js'
import type { Deployment } from '../policy/lint/live/deployment.js'
import { lintLive } from '../policy/lint/live/lint-live.js'
import { MAX_REQUESTS, Prober, targetOf } from '../policy/lint/live/prober.js'
import type { Subject } from '../policy/lint/subject.js'
import { checkLlmsTxt } from '../policy/lint/whole-files.js'
import { BLOCK_END } from '../policy/publish/block.js'
import type { Site } from '../policy/site.js'
import { fetchFile, isUnreachable } from '../policy/site-file.js'
import { siteSource, sourceFor } from '../policy/sources.js'
import { findingsAsJson, findingsAsText } from './lint-output.js'
import { openSite } from './open-site.js'
import { configSources, type GlobalOptions } from './options.js'
import { EXIT, print } from './output.js'
import { progressBar } from './progress.js'

export interface LintOptions extends GlobalOptions {
  json?: boolean
  ignore?: string
  filesOnly?: boolean
}

/** Tried in turn, to find one that the config refuses. */
const LIKELY_REFUSED = [
  'GPTBot',
  'ClaudeBot',
  'CCBot',
  'Bytespider',
  'PerplexityBot',
  'AhrefsBot',
  'UnlistedBot',
]

function codesIn(list = ''): string[] {
  const codes = list.split(/[\s,]+/).filter(Boolean)
  const unknown = codes.find((code) => !Object.hasOwn(CODES, code))
  if (unknown === undefined) return codes
  const meant = nearest(unknown, Object.keys(CODES))
  throw new ConfigError([`--ignore: "${unknown}" is not a code${meant ? `. Did you mean ${meant}?` : ''}`])
}

/** Undefined unless the config describes a gate that stands behind `url`. */
async function deploymentAt(url: URL, options: LintOptions): Promise<Deployment | undefined> {
  const { config } = loadConfig(configSources(options))
  if (!options.config || !(config.origin || config.robots)) return undefined
  if (config.origin && new URL(config.origin.href).origin === url.origin) return undefined
  const gate = new Gate(config, sourceFor(config))
  const enforced = (await gate.load(url.host)) as Site
  if (config.mode === 'observe') return { enforced, addsBlock: false, refused: undefined }
  const addsBlock = gate.rulebook.publisher.robots(enforced.policy).bytes.includes(BLOCK_END)
  for (const name of [...gate.rulebook.owner.names, ...LIKELY_REFUSED]) {
    const headers = { host: url.host, 'user-agent': `${name}/1.0` }
    const { action } = await gate.decide({ method: 'GET', target: '/', headers, rehearsal: true })
    if (action === 'deny') return { enforced, addsBlock, refused: name }
  }
  return { enforced, addsBlock, refused: undefined }
}

async function liveRemarks(url: URL, subject: Subject, options: LintOptions): Promise<Located[]> {
  const bar = progressBar()
  const prober = new Prober(url, {
    onRequest: (sent, asked) => bar.update(sent, MAX_REQUESTS, targetOf(asked)),
  })
  const remarks: Located[] = []
  for await (const remark of lintLive(subject, prober, await deploymentAt(url, options))) remarks.push(remark)
  bar.clear()
  return remarks
}

export async function lint(location: string, options: LintOptions): Promise<void> {
  const ignored = codesIn(options.ignore)
  const { gate, site } = await openSite(location, options)
  const { classifier, config, publisher } = gate.rulebook
  const { policy, files } = site
  const subject = { policy, files, classifier }
  const llmsTxt = await fetchFile(siteSource(location, config), '/llms.txt', { host: '', scheme: 'http' })
  const isConfigured = options.config !== undefined || config.preset !== undefined
  const isLive = isUrl(location) && !options.filesOnly && !isUnreachable(files.robots)
  const findings = fold([
    ...lintFiles(subject),
    ...checkLlmsTxt(llmsTxt),
    ...(isConfigured
      ? checkConfigured(subject, { config, publisher, file: options.config ?? 'config' })
      : []),
    ...(isLive ? await liveRemarks(new URL(location), subject, options) : []),
  ]).filter(({ code }) => !ignored.includes(code))
  print(options.json ? findingsAsJson(location, findings, policy) : findingsAsText(findings, policy))
  process.exitCode = findings.some(({ severity }) => severity !== 'note') ? EXIT.refused : EXIT.fine
}
