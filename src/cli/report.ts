import { once } from 'node:events'
import { statSync, writeFileSync } from 'node:fs'
import { loadConfig } from '../config/load.js'
import { ConfigError } from '../config/problems.js'
import { STANDARD_INPUT } from '../insight/read/log-file.js'
import { Evidence, inertJson } from '../insight/replay/evidence.js'
import { notesOn } from '../insight/replay/notes.js'
import { Replayer } from '../insight/replay/replayer.js'
import { type Reading, type RunObserver, replayLogs } from '../insight/replay/run.js'
import { Suggestions } from '../insight/suggest/suggestions.js'
import { count } from '../insight/tally/count.js'
import { summarise } from '../insight/tally/summary.js'
import { emptyTally } from '../insight/tally/tally.js'
import { inert } from '../insight/terminal.js'
import { periodOf, several } from '../insight/views/figures.js'
import { reportPage } from '../insight/views/page.js'
import { reportText } from '../insight/views/text.js'
import type { SitePolicy } from '../policy/site-policy.js'
import { openSite } from './open-site.js'
import { configSources, type GlobalOptions } from './options.js'
import { EXIT, print, say, warn } from './output.js'
import { progressBar } from './progress.js'
import { tuneV8 } from './v8.js'

export interface ReportOptions extends GlobalOptions {
  site?: string
  json?: boolean
  html?: string
  suggest?: boolean
  evidence?: string
}

interface Logs {
  readonly paths: readonly string[]
  /** Zero if it is not known, as for a pipe. */
  readonly bytes: number
  has(path: string): boolean
}

const PIPED_WIDTH = 120

function identityOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false, bigint: true })
  return stats && `${stats.dev} ${stats.ino}`
}

function findLogs(named: readonly string[]): Logs {
  if (named.length === 0 && process.stdin.isTTY)
    throw new ConfigError(['Name a log file, as in "robotgate report access.log", or pipe one in.'])
  // By identity, since overlapping patterns such as access.log* and *.gz name a file twice.
  const found = new Map<string | undefined, string>()
  for (const path of named.length > 0 ? named : [STANDARD_INPUT]) {
    const identity = path === STANDARD_INPUT ? path : identityOf(path)
    if (!identity) throw new ConfigError([`${inert(path)} does not exist`])
    found.set(identity, path)
  }
  const paths = [...found.values()]
  const bytes = found.has(STANDARD_INPUT) ? 0 : paths.reduce((sum, path) => sum + statSync(path).size, 0)
  return { paths, bytes, has: (path) => found.has(identityOf(path)) }
}

async function policyOf(options: ReportOptions): Promise<SitePolicy | undefined> {
  if (options.site === undefined) return undefined
  const { policy, files } = (await openSite(options.site, options)).site
  if (files.robots.state === 'failed')
    throw new ConfigError([`Cannot read the robots.txt of ${options.site}: ${inert(files.robots.reason)}`])
  if (policy.size === 0) warn(`${options.site} has no robots files, or only empty ones.`)
  return policy
}

async function read({ paths, bytes }: Logs, replayer: Replayer, observer: RunObserver): Promise<Reading> {
  const bar = progressBar()
  try {
    return await replayLogs(paths, replayer, {
      ...observer,
      async progress(bytesRead, requests) {
        // Evidence is printed as it is found: not into the bar, and no faster than it is read.
        if (!(observer.hashes && process.stdout.isTTY))
          bar.update(bytesRead, bytes, several(requests, 'request'))
        if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain').catch(() => {})
      },
    })
  } finally {
    bar.clear()
  }
}

async function printEvidence(logs: Logs, replayer: Replayer, crawler: string, asJson = false): Promise<void> {
  const name = replayer.classifier.named(crawler)?.name ?? crawler
  const evidence = new Evidence(name, asJson, (text) => process.stdout.write(text))
  const reading = await read(logs, replayer, { visit: (visit) => evidence.add(visit), hashes: true })
  if (evidence.requests > 0) return evidence.finish(reading)
  say(`The log holds no request by ${inert(name)}. "robotgate report" lists the names that it does hold.`)
  process.exitCode = EXIT.refused
}

function savePage(file: string, page: string): void {
  try {
    writeFileSync(file, page)
  } catch (error) {
    throw new ConfigError([`--html: ${(error as Error).message}`])
  }
  say(`Wrote ${file}`)
}

export async function report(named: readonly string[], options: ReportOptions): Promise<void> {
  tuneV8(32)
  const logs = findLogs(named)
  if (options.html !== undefined && logs.has(options.html))
    throw new ConfigError([`--html: ${options.html} is one of the logs, and would be overwritten`])
  const { config, file, warnings } = loadConfig(configSources(options))
  for (const warning of warnings) warn(warning)
  const policy = await policyOf(options)
  const configured = file !== undefined || config.preset !== undefined
  const replayer = await Replayer.open({
    config,
    policy,
    configured,
    host: options.host,
    asRecorded: options.evidence !== undefined,
  })
  if (options.evidence !== undefined) return printEvidence(logs, replayer, options.evidence, options.json)

  const tally = emptyTally()
  const suggestions = options.suggest ? new Suggestions(replayer.classifier) : undefined
  const reading = await read(logs, replayer, {
    visit(visit) {
      count(tally, visit)
      suggestions?.add(visit)
    },
  })
  const summary = summarise(tally)
  const notes = notesOn(summary, reading, replayer, policy !== undefined)
  const { hypothetical } = replayer
  if (suggestions)
    print(suggestions.yaml([`From ${several(summary.requests, 'request')}, ${periodOf(summary)}.`, ...notes]))
  else if (options.json)
    print(inertJson({ ...summary, ...reading, changed: replayer.lines.changed, notes }, 2))
  else if (options.html === undefined)
    print(reportText(summary, notes, hypothetical, process.stdout.columns || PIPED_WIDTH))
  if (options.html !== undefined) savePage(options.html, reportPage(summary, notes, hypothetical))
}
