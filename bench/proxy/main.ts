// `npm run bench`. docs/performance.md gives the method.
import { Command } from 'commander'
import { chosen, wholeNumber } from '../support/flags.js'
import { machine } from '../support/report.js'
import { APPS } from './apps.js'
import { AI_NAMES } from './blocklist.js'
import { CONTENDERS, type Contender, overTls, robotgate } from './contenders.js'
import { FORWARD_AUTH } from './forward-auth.js'
import { launch } from './measure.js'
import { startOrigin } from './origin.js'
import { type Entry, printResults } from './results.js'
import { WORKLOADS, type Workload } from './workloads.js'

const EXTRAS = { ...FORWARD_AUTH, ...APPS, 'robotgate-tls': overTls }

const flags = new Command('npm run bench --')
  .option(
    '--contenders <list>',
    `the proxies to run; also ${Object.keys(EXTRAS).join(',')}`,
    Object.keys(CONTENDERS).join(','),
  )
  .option('--workloads <list>', 'what to ask them for; also inspected', 'page,refusal,large')
  .option('--rounds <n>', 'times that each is started afresh', '3')
  .option('--turns <n>', 'samples of each in a round', '6')
  .option('--seconds <n>', 'length of a sample', '1')
  .option('--warm-up <n>', 'turns before those, which do not count', '6')
  .option('--connections <n>', 'open connections', '32')
  .option('--unpinned', 'let the proxy use every core, for measuring workers')
  .option('--with <yaml...>', 'also run robotgate with this config, once for each value')
  .parse()
  .opts()

const rounds = wholeNumber('rounds', flags.rounds, 25)
const turns = wholeNumber('turns', flags.turns, 100)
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

/** A shared machine changes speed from second to second, so the contenders stay up and take short turns. */
async function playRound(workload: Workload, entries: readonly (Entry & { contender: Contender })[]) {
  const players = []
  for (const { contender, samples } of entries) {
    const running = await launch(
      contender,
      `127.0.0.1:${origin.port}`,
      { workload, connections },
      !flags.unpinned,
    )
    players.push({ running, samples })
  }
  // The warm-up is in turns too: V8 drops compiled code in a process that has been idle for long.
  for (let turn = -warmUp; turn < turns; turn++) {
    // The order alternates, so that a machine that drifts favours nobody.
    for (const { running, samples } of players.reverse()) {
      const sample = await running.sample(seconds)
      if (turn >= 0) samples.push(sample)
    }
  }
  for (const { running } of players) await running.stop()
}

for (let round = 1; round <= rounds; round++) {
  for (const { workload, entries } of tables) {
    console.error(`Round ${round} of ${rounds}: ${workload.title}`)
    await playRound(workload, entries)
  }
}
await origin.stop()

console.log(
  `${machine()}. Medians of ${rounds} × ${turns} samples of ${seconds} s, after ${warmUp} to warm up,`,
)
console.log(`${connections} connections, ${AI_NAMES.length} names in the blocklist.`)
for (const { workload, entries } of tables) printResults(workload.title, entries)
