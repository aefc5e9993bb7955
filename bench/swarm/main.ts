// A swarm of home addresses against one surge budget, among people. The gate is real; time and sockets are not.
import { printTable } from '../support/report.js'
import { BUDGET, simulate } from './simulation.js'

const SCENARIOS = [
  { name: 'No surge budget', surge: false, solving: 0, sharesPass: false },
  { name: 'The swarm never solves it', surge: true, solving: 0, sharesPass: false },
  { name: 'The swarm shares one pass', surge: true, solving: 1, sharesPass: true },
  { name: 'A third of it solves it', surge: true, solving: 1 / 3, sharesPass: false },
]

const rows: string[][] = []
for (const scenario of SCENARIOS) {
  const { load, swarmLoad, peopleServed, mostChallenges } = await simulate(scenario)
  rows.push([
    scenario.name,
    load.toFixed(1),
    (load / BUDGET).toFixed(2),
    swarmLoad.toFixed(1),
    `${(100 * peopleServed).toFixed(1)}%`,
    String(mostChallenges),
  ])
}
printTable(
  `A budget of ${BUDGET}/s`,
  [
    'Scenario',
    'Origin, requests/s',
    'Times the budget',
    'From the swarm',
    "People's pages served",
    'Most challenges for a person',
  ],
  rows,
)
