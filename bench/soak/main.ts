// Memory and descriptors under a long flood of strangers, with the log and the dashboard on.
import { parseArgs } from 'node:util'
import { startOrigin } from '../proxy/origin.js'
import { wholeNumber } from '../support/flags.js'
import { figure, machine, printTable } from '../support/report.js'
import { startServer } from '../support/server.js'
import { CLI, write } from '../support/workspace.js'
import { flood, holdings } from './flood.js'

const { values } = parseArgs({ options: { minutes: { type: 'string', default: '10' } } })
const minutes = wholeNumber('minutes', values.minutes, 60)
const config = write(
  'gate.yaml',
  "trustProxy: [loopback]\nlog: { file: /dev/null }\nadmin: { listen: '127.0.0.1:0' }",
)

const origin = await startOrigin()
const gate = await startServer((port) => [
  ...([process.execPath, CLI, `http://127.0.0.1:${origin.port}`] as const),
  ...['--offline', '--listen', String(port), '--config', config],
])
const rows: string[][] = []
let requests = 0
for (let minute = 1; minute <= minutes; minute++) {
  requests += await flood(gate.port, 60, requests)
  const { mebibytes, peakMebibytes, descriptors } = holdings(gate.pid)
  rows.push([minute, requests, mebibytes, peakMebibytes, descriptors].map(figure))
  console.error(rows.at(-1)?.join('  '))
}
await Promise.all([gate.stop(), origin.stop()])
printTable(`Soak, on ${machine()}`, ['Minute', 'Requests', 'MiB', 'Peak MiB', 'Descriptors'], rows)
