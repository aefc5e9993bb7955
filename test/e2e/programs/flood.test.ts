import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { expect, onTestFinished, test, vi } from 'vitest'
import { flood, holdings } from '../../../bench/soak/flood.js'
import { UA } from '../../support/agents.js'
import { spawnGate } from '../../support/cli.js'
import { fileWith, folderWith } from '../../support/files.js'
import { listen } from '../../support/http.js'

const MAX_MEBIBYTES = 256

/** It answers anything at once, so that the gate is the slow part. */
const startQuickOrigin = () =>
  listen(
    createServer((socket) => {
      socket
        .on('data', () => socket.write('HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok'))
        .on('error', () => {})
    }),
  )

async function startGate(yaml = '') {
  const config = fileWith(
    'gate.yaml',
    `trustProxy: [loopback]\nlog: { file: /dev/null }\nadmin: { listen: '127.0.0.1:0' }\n${yaml}`,
  )
  // As the image and the systemd unit set it. It is Node 20's default.
  const env = { NODE_OPTIONS: '--max-semi-space-size=16' }
  const gate = await spawnGate([`http://127.0.0.1:${await startQuickOrigin()}`, '--config', config], { env })
  return Object.assign(gate, { port: Number(new URL(gate.url).port) })
}

test('a million strangers stay under 256 MiB, and reset no limit', { timeout: 600_000 }, async () => {
  const gate = await startGate('limits: { crawler: { rate: 1/d, burst: 1 } }')
  const limited = () =>
    gate.get('/', { agent: UA.claudebot, from: '198.51.100.7', headers: { Host: 'example.org' } })
  expect([(await limited()).status, (await limited()).status]).toEqual([200, 429])
  for (let sent = 0; sent < 1_000_000; ) sent += await flood(gate.port, 10, sent)
  expect(holdings(gate.child.pid).peakMebibytes).toBeLessThan(MAX_MEBIBYTES)
  expect((await limited()).status).toBe(429)
})

test('10,000 idle connections hold nobody up, and are let go', async () => {
  const gate = await startGate(`robots: ${folderWith()}`)
  const { pid } = gate.child
  const before = holdings(pid).descriptors
  const sockets = []
  onTestFinished(() => sockets.forEach((socket) => void socket.destroy()))
  while (sockets.length < 10_000) {
    const batch = Array.from({ length: 250 }, () => connect(gate.port, '127.0.0.1'))
    sockets.push(...batch)
    await Promise.all(batch.map((socket) => once(socket, 'connect')))
  }
  expect((await gate.get('/', { agent: UA.chrome })).status).toBe(200)
  expect(holdings(pid).descriptors).toBeGreaterThan(10_000)
  expect(holdings(pid).peakMebibytes).toBeLessThan(MAX_MEBIBYTES)
  for (const socket of sockets) socket.destroy()
  await vi.waitFor(() => expect(holdings(pid).descriptors).toBeLessThan(before + 10), 30_000)
})
