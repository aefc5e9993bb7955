import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { send } from './http.js'

export const ROOT = join(import.meta.dirname, '../..')
export const CLI = join(ROOT, 'dist/cli/main.js')

/** The built command as a child process, which is killed when the test ends. */
export function spawnCli(args, { env, cwd, script = CLI } = {}) {
  const child = spawn(process.execPath, [script, ...args], {
    cwd,
    env: { ...process.env, ROBOTGATE_OFFLINE: 'true', ...env },
  })
  const run = { child, stdout: '', stderr: '', exited: once(child, 'close').then(([code]) => code) }
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      run[name] += text
    })
  }
  run.printed = (pattern) =>
    vi.waitFor(
      () => pattern.exec(run.stderr + run.stdout) ?? fail(`${pattern} not in:\n${run.stderr}${run.stdout}`),
      20_000,
    )
  onTestFinished(() => void child.kill('SIGKILL'))
  return run
}

function fail(message) {
  throw new Error(message)
}

export async function runCli(args, options) {
  const run = spawnCli(args, options)
  const code = await run.exited
  return { code, stdout: run.stdout, stderr: run.stderr }
}

/** The gate as users run it, once it has printed its summary. */
export async function spawnGate(args, options) {
  const run = spawnCli([...args, '--listen', '127.0.0.1:0'], options)
  const [, url] = await run.printed(/listening on (\S+)[\s\S]*Per address/)
  return Object.assign(run, {
    url,
    get: (path, how) => send(url, path, how),
    log: () => jsonLines(run.stdout),
  })
}

export const jsonLines = (text) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))
