// `npm run bench:websocket`: messages echoed through each proxy.
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { WebSocket, WebSocketServer } from 'ws'
import { figure, machine, median, printTable } from '../support/report.js'
import { type Command, startServer } from '../support/server.js'
import { CLI } from '../support/workspace.js'
import { onProxyCore } from './cores.js'
import { cpuSeconds } from './usage.js'

const CONNECTIONS = 32
const ROUNDS = 3
const WARM_UP_MS = 1000
const SAMPLE_MS = 2000
const SIZES = [100, 64 * 1024]

const origin = createServer((_request, response) => response.writeHead(404).end()).listen(0, '127.0.0.1')
new WebSocketServer({ server: origin }).on('connection', (socket) =>
  socket.on('message', (data) => socket.send(data)).on('error', () => {}),
)
await once(origin, 'listening')
const url = `http://127.0.0.1:${(origin.address() as AddressInfo).port}`

const PROXIES: Record<string, (port: number) => Command> = {
  robotgate: (port) => [process.execPath, CLI, url, '--offline', '--listen', String(port)],
  fastify: (port) => [
    process.execPath,
    join(import.meta.dirname, 'fastify-proxy.js'),
    String(port),
    url,
    '',
    'websocket',
  ],
}

async function echoesPerCpuSecond(command: (port: number) => Command, size: number): Promise<number> {
  const proxy = await startServer((port) => onProxyCore(command(port)))
  const message = Buffer.alloc(size)
  let echoes = 0
  const sockets = Array.from({ length: CONNECTIONS }, () => {
    const socket = new WebSocket(`ws://127.0.0.1:${proxy.port}/`)
    const send = (): void => socket.send(message)
    return socket
      .on('open', send)
      .on('message', send)
      .on('message', () => echoes++)
  })
  await sleep(WARM_UP_MS)
  const [before, cpuBefore] = [echoes, cpuSeconds(proxy.pid)]
  await sleep(SAMPLE_MS)
  const rate = (echoes - before) / (cpuSeconds(proxy.pid) - cpuBefore)
  for (const socket of sockets) socket.terminate()
  await proxy.stop()
  return rate
}

const rows: string[][] = []
for (const size of SIZES) {
  const samples = Object.values(PROXIES).map((command) => ({ command, rates: [] as number[] }))
  for (let round = 0; round < ROUNDS; round++) {
    for (const { command, rates } of samples) rates.push(await echoesPerCpuSecond(command, size))
  }
  rows.push([`${size} bytes`, ...samples.map(({ rates }) => figure(median(rates)))])
}
printTable(`Echoes per CPU-second, on ${machine()}`, ['Message', ...Object.keys(PROXIES)], rows)
process.exit(0)
