// `npm run bench:report`. docs/report.md gives the method.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Command } from 'commander'
import { chosen, wholeNumber } from '../support/flags.js'
import { figure, machine, median, pairedRatio, printTable } from '../support/report.js'
import { CLI, environment, ROBOTS_FILE, workspace, write } from '../support/workspace.js'
import { writeLog } from './log.js'

const SPEED = { lines: 1_000_000, addresses: 50_000 }
const MEMORY = { lines: 10_000_000, addresses: 1_000_000 }

const log = join(workspace, 'access.log')
const peakFile = join(workspace, 'peak')
const notePeak = write(
  'peak.cjs',
  `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(peakFile)}, String(process.resourceUsage().maxRSS)))`,
)

const run = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { env: environment, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' })

const report = (output: string): string =>
  run(process.execPath, '--require', notePeak, CLI, 'report', log, '--offline', '--site', ROBOTS_FILE, output)

/** Each returns the number of requests that it counted. */
const CONTENDERS: Record<string, () => number> = {
  robotgate: () => JSON.parse(report('--json')).requests,
  GoAccess: () =>
    JSON.parse(
      run('goaccess', log, '--log-format=COMBINED', '--no-global-config', '--no-progress', '-o', 'json'),
    ).general.valid_requests,
}

function compareSpeed(rounds: number): void {
  writeLog(log, SPEED.lines, SPEED.addresses)
  const contenders = Object.entries(CONTENDERS).map(([name, count]) => ({
    name,
    count,
    rates: [] as number[],
  }))
  for (let round = 0; round < rounds; round++) {
    for (const { name, count, rates } of round % 2 ? contenders.toReversed() : contenders) {
      const started = performance.now()
      const counted = count()
      if (counted !== SPEED.lines) throw new Error(`${name} counted ${counted} of ${SPEED.lines} lines`)
      rates.push((1000 * counted) / (performance.now() - started))
    }
  }
  const own = contenders[0]?.rates ?? []
  printTable(
    `${figure(SPEED.lines)} lines, medians of ${rounds} rounds`,
    ['', 'Lines a second', 'robotgate is'],
    contenders.map(({ name, rates }) => [
      name,
      figure(median(rates)),
      rates === own ? '' : pairedRatio(own, rates),
    ]),
  )
}

function measureMemory(): void {
  writeLog(log, MEMORY.lines, MEMORY.addresses)
  printTable(
    `${figure(MEMORY.lines)} lines from ${figure(MEMORY.addresses)} addresses`,
    ['', 'Peak resident MiB'],
    ['--json', '--suggest'].map((output) => {
      report(output)
      return [`report ${output}`, figure(Number(readFileSync(peakFile, 'utf8')) / 1024)]
    }),
  )
}

const PARTS = { speed: compareSpeed, memory: measureMemory }

const flags = new Command('npm run bench:report --')
  .option('--parts <list>', 'what to measure', Object.keys(PARTS).join(','))
  .option('--rounds <n>', 'samples of each speed', '5')
  .parse()
  .opts()

const rounds = wholeNumber('rounds', flags.rounds, 100)
const parts = chosen('parts', flags.parts, PARTS)

console.log(machine())
for (const [, measure] of parts) measure(rounds)
