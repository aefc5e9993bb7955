// `npm run bench`. docs/performance.md gives the method.
import { Command } from 'commander'
import { chosen, wholeNumber } from '../support/flags.js'
import { figure, machine } from '../support/report.js'
import { APPS } from './apps.js'
import { AI_NAMES } from './blocklist.js'
import { CONTENDERS, overTls, robotgate } from './contenders.js'
import { FORWARD_AUTH } from './forward-auth.js'
import { measure } from './measure.js'
import { startOrigin } from './origin.js'
import { type Entry, printResults } from './results.js'
import { WORKLOADS } from './workloads.js'

const EXTRAS = { ...FORWARD_AUTH, ...APPS, 'robotgate-tls': overTls }

const flags = new Command('npm run bench --')
  .option(
    '--contenders <list>',
    `the proxies to run; also ${Object.keys(EXTRAS).join(',')}`,
    Object.keys(CONTENDERS).join(','),
  )
  .option('--workloads <list>', 'what to ask them for; also inspected', 'page,refusal,large')
  .option('--rounds <n>', 'samples of each', '3')
  .option('--seconds <n>', 'length of a sample', '5')
  .option('--warm-up <n>', 'seconds of load before each sample', '3')
  .option('--connections <n>', 'open connections', '32')
  .option('--unpinned', 'let the proxy use every core, for measuring workers')
  .option('--with <yaml...>', 'also run robotgate with this config, once for each value')
  .parse()
  .opts()

const rounds = wholeNumber('rounds', flags.rounds, 25)
const seconds = wholeNumber('seconds', flags.seconds, 600)
const warmUp = wholeNumber('warm-up', flags.warmUp, 60)
const connections = wholeNumber('connections', flags.connections, 1000)
const contenders = chosen('contenders', flags.contenders, { ...CONTENDERS, ...EXTRAS })
for (const yaml of flags.with ?? []) contenders.push([`robotgate with \`${yaml}\``, robotgate(yaml)])

const tables = chosen('workloads', flags.workloads, WORKLOADS).map(([, workload]) => ({
  workload,
  entries: contenders
    .filter(([, { onlyRelays }]) => !onlyRelays || workload.status === 200)
    .map(([name, contender]) => ({ name, contender, samples: [] as Entry['samples'] })),
}))

const origin = await startOrigin()
for (let round = 1; round <= rounds; round++) {
  for (const { workload, entries } of tables) {
    // Alternate the order, so that a machine that drifts favours nobody.
    for (const { name, contender, samples } of round % 2 ? entries : entries.toReversed()) {
      process.stderr.write(`Round ${round} of ${rounds}, ${workload.title}, ${name}: `)
      const sample = await measure(
        contender,
        `127.0.0.1:${origin.port}`,
        { workload, connections, seconds, scheme: contender.scheme ?? 'http' },
        warmUp,
        !flags.unpinned,
      )
      console.error(figure(sample.perCpuSecond))
      samples.push(sample)
    }
  }
}
await origin.stop()

console.log(`${machine()}. Medians of ${rounds} × ${seconds} s after ${warmUp} s of warm-up,`)
console.log(`${connections} connections, ${AI_NAMES.length} names in the blocklist.`)
for (const { workload, entries } of tables) printResults(workload.title, entries)
