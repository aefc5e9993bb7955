// Writes access logs, and replays them in this process.
import { join } from 'node:path'
import { configFrom } from '../../src/config/load.js'
import { Replayer } from '../../src/insight/replay/replayer.js'
import { replayLogs } from '../../src/insight/replay/run.js'
import { Suggestions } from '../../src/insight/suggest/suggestions.js'
import { count } from '../../src/insight/tally/count.js'
import { summarise } from '../../src/insight/tally/summary.js'
import { emptyTally } from '../../src/insight/tally/tally.js'
import { UA } from '../support/agents.js'
import { folderWith } from '../support/files.js'
import { gateOver } from '../support/gate.js'

export const START = Date.UTC(2026, 2, 1)
/** Written once and never updated: every release must read it. */
export const VERSION_1 = join(import.meta.dirname, 'fixtures/version-1.jsonl')

export const HOSTILE = {
  agent: `EvilBot/1.0 <script>alert(1)</script> "><img src=x onerror=alert(2)> '; =cmd|x`,
  path: `/private/<svg/onload=alert(3)>"'${'w'.repeat(300)}`,
}

/** One line in the combined format. `at` is in seconds from START. */
export function line({ at = 0, from = '198.51.100.1', agent = UA.gptbot, path = '/', referrer = '-' } = {}) {
  const [, day, month, year, clock] = new Date(START + at * 1000).toUTCString().split(' ')
  const quoted = (text) => `"${text.replace(/["\\]/g, '\\$&')}"`
  const request = quoted(`GET ${path} HTTP/1.1`)
  return `${from} - - [${day}/${month}/${year}:${clock} +0000] ${request} 200 1000 ${quoted(referrer)} ${quoted(agent)}\n`
}

export const lines = (length, fieldsOf) =>
  Array.from({ length }, (_, index) => line(fieldsOf(index))).join('')

/** `logs` are the files' contents. `config` has the YAML's keys. */
export async function replay(logs, { robots, config } = {}) {
  const contents = [logs].flat()
  const folder = folderWith({ ...contents })
  const policy = robots && (await gateOver({ '/robots.txt': robots }).gate.load()).policy
  const replayer = await Replayer.open({ config: configFrom(config ?? {}), policy, configured: !!config })
  const [tally, visits, suggestions] = [emptyTally(), [], new Suggestions(replayer.classifier)]
  const paths = contents.map((_, index) => join(folder, String(index)))
  const reading = await replayLogs(paths, replayer, {
    visit(visit) {
      count(tally, visit)
      suggestions.add(visit)
      visits.push(visit)
    },
  })
  return { ...summarise(tally), ...reading, lines: replayer.lines, visits, yaml: suggestions.yaml([]) }
}
