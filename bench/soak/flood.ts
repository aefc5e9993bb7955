import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'

/** Floods a loopback port with strangers, numbered from `from`. Resolves to how many were answered. */
export async function flood(port: number, seconds: number, from: number): Promise<number> {
  const { stdout } = await promisify(execFile)('wrk', [
    ...['--threads=1', '--connections=32', `--duration=${seconds}s`, '--timeout=30s'],
    ...[`--script=${join(import.meta.dirname, 'flood.lua')}`, `http://127.0.0.1:${port}`, '--', String(from)],
  ])
  const [answered = 0, failed] = stdout.trim().split('\n').at(-1)?.split(' ').map(Number) ?? []
  if (failed !== 0) throw new Error(`${failed} connections failed or timed out`)
  return answered
}

export function holdings(pid: number): { mebibytes: number; peakMebibytes: number; descriptors: number } {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8')
  const field = (name: string): number => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)?.[1]) / 1024
  return {
    mebibytes: field('VmRSS'),
    peakMebibytes: field('VmHWM'),
    descriptors: readdirSync(`/proc/${pid}/fd`).length,
  }
}
