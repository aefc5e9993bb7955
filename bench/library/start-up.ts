import { execFileSync } from 'node:child_process'
import { figure, median, printTable } from '../support/report.js'
import { startServer } from '../support/server.js'
import { CLI, environment, ROBOTS_FILE, ROOT, write } from '../support/workspace.js'

/** Resolves to the milliseconds that it took. */
type Start = () => number | Promise<number>

const untilExit =
  (...args: string[]): Start =>
  () => {
    const began = performance.now()
    execFileSync(process.execPath, args, { cwd: ROOT, env: environment, stdio: 'pipe' })
    return performance.now() - began
  }

const untilListening =
  (...args: string[]): Start =>
  async () => {
    const began = performance.now()
    const server = await startServer((port) => [
      process.execPath,
      CLI,
      ...args,
      '--listen',
      `127.0.0.1:${port}`,
    ])
    const took = performance.now() - began
    await server.stop()
    return took
  }

export async function timeStartUp(rounds: number): Promise<void> {
  // No request is relayed, so the origin need not exist.
  const config = write('gate.yaml', JSON.stringify({ origin: 'unix:unused.sock', robots: ROBOTS_FILE }))
  const starts = Object.entries({
    'Node alone': untilExit('--eval', ''),
    'Import and one `classify`': untilExit(
      '--eval',
      "import('robotgate').then((it) => it.classify('GPTBot'))",
    ),
    '`--help`': untilExit(CLI, '--help'),
    '`validate`': untilExit(CLI, 'validate', config, '--offline'),
    '`explain`': untilExit(CLI, 'explain', ROBOTS_FILE, '/', '--agent', 'Googlebot', '--offline'),
    '`demo`, until it listens': untilListening('demo', '--offline'),
    'The proxy, until it listens': untilListening('--config', config, '--offline'),
  }).map(([name, start]) => ({ name, start, times: [] as number[] }))
  for (let round = 0; round < rounds; round++) {
    for (const { start, times } of starts) times.push(await start())
  }
  printTable(
    'Start-up',
    ['Command', 'ms'],
    starts.map(({ name, times }) => [name, figure(median(times))]),
  )
}
