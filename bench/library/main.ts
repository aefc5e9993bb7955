// `npm run bench:library`. docs/performance.md gives the method.
import { Command } from 'commander'
import { chosen, wholeNumber } from '../support/flags.js'
import { machine } from '../support/report.js'
import { timeClassify } from './classify.js'
import { timeCheck, timeParse } from './robots.js'
import { timeStartUp } from './start-up.js'

const PARTS = { check: timeCheck, parse: timeParse, classify: timeClassify, 'start-up': timeStartUp }

const flags = new Command('npm run bench:library --')
  .option('--parts <list>', 'what to time', Object.keys(PARTS).join(','))
  .option('--rounds <n>', 'samples of each', '15')
  .parse()
  .opts()

const rounds = wholeNumber('rounds', flags.rounds, 100)
const parts = chosen('parts', flags.parts, PARTS)

console.log(`${machine()}. Medians of ${rounds} rounds.`)
for (const [, time] of parts) await time(rounds)
