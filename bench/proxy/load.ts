import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { workspace, write } from '../support/workspace.js'
import { onLoadCore } from './cores.js'
import { requestsOf, type Workload } from './workloads.js'

export interface Load {
  readonly workload: Workload
  readonly connections: number
  readonly seconds: number
  readonly scheme: string
}

export interface Served {
  readonly requests: number
  readonly seconds: number
  readonly p99Ms: number
}

function requestFile(workload: Workload): string {
  const name = `${workload.title}.requests`
  return existsSync(join(workspace, name)) ? name : write(name, requestsOf(workload).join(''))
}

/** Runs wrk against a loopback port. Throws unless every response was the one expected. */
export async function applyLoad(
  port: number,
  { workload, connections, seconds, scheme }: Load,
): Promise<Served> {
  const [program, ...args] = onLoadCore([
    'wrk',
    ...['--threads=1', `--connections=${connections}`, `--duration=${seconds}s`, '--timeout=30s'],
    ...[`--script=${join(import.meta.dirname, 'load.lua')}`, `${scheme}://127.0.0.1:${port}`, '--'],
    ...[requestFile(workload), String(workload.status), String(workload.bytes)],
  ])
  const { stdout } = await promisify(execFile)(program, args, {
    cwd: workspace,
    timeout: (seconds + 30) * 1000,
  })
  const { wrong, example, broken, ...served } = JSON.parse(stdout.slice(stdout.lastIndexOf('{')))
  if (wrong > 0) throw new Error(`${wrong} of ${served.requests} responses were wrong, such as ${example}`)
  if (broken > 0) throw new Error(`${broken} connections failed or timed out`)
  if (served.requests === 0) throw new Error('No request was answered')
  return served
}
