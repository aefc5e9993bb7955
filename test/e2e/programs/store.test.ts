import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { UA } from '../../support/agents.js'
import { certificateFor } from '../../support/certificate.js'
import { spawnGate } from '../../support/cli.js'
import { fileWith, folderWith } from '../../support/files.js'
import { freePort } from '../../support/free-port.js'
import { startOrigin } from '../../support/http.js'
import { admittedOf, outcomesDuring } from '../../support/load.js'

const LIMITS = 'limits: { crawler: { rate: 1/h, burst: 20 }, other: { rate: 1/h, burst: 100 } }'
const address = (index) => `198.18.${(index >> 8) & 255}.${index & 255}`

async function startRedis(...args) {
  const child = spawn('redis-server', ['--bind', '127.0.0.1', '--save', '', ...args.map(String)], {
    cwd: folderWith(),
  })
  onTestFinished(() => void child.kill('SIGKILL'))
  let output = ''
  child.stdout.on('data', (text) => {
    output += text
  })
  await once(child, 'spawn')
  await vi.waitFor(() => expect(output).toContain('Ready to accept'), 10_000)
  return child
}

async function startFleet(store, { yaml = LIMITS, robots = '', env } = {}) {
  const origin = await startOrigin({ '/robots.txt': robots })
  const file = fileWith('gate.yaml', `store: '${store}'\ntrustProxy: [loopback]\n${yaml}`)
  const gates = await Promise.all([1, 2].map(() => spawnGate([origin.url, '--config', file], { env })))
  return { gates, urls: gates.map(({ url }) => url) }
}

let visitors = 0
/** Retries with a new address until the gates have reached the store, which is when they share exactly. */
const expectShared = (urls) =>
  vi.waitFor(
    async () =>
      expect(await admittedOf(60, urls, '/', { agent: UA.gptbot, from: `203.0.113.${++visitors}` })).toBe(20),
    {
      timeout: 20_000,
      interval: 250,
    },
  )

test('two gates share limits, Crawl-delay and surge budgets', async () => {
  const port = await freePort()
  await startRedis('--port', port)
  const { urls } = await startFleet(`redis://127.0.0.1:${port}`, {
    yaml: `${LIMITS}\nsurge: [{ paths: [/costly], rate: 1/h }]`,
    robots: 'User-agent: ClaudeBot\nCrawl-delay: 600',
  })
  await expectShared(urls)
  expect(await admittedOf(12, urls, '/', { agent: UA.claudebot, from: '198.51.100.1' })).toBe(2)
  expect(await admittedOf(12, urls, '/costly', { agent: UA.ahrefs, from: '198.51.100.3' })).toBe(2)
  const people = await admittedOf(300, urls, '/', { agent: UA.curl, from: '2001:db8:d800::1' })
  expect(people).toBeGreaterThanOrEqual(100)
  expect(people).toBeLessThanOrEqual(110)
})

test('no allowed request fails while the store is frozen, killed and restarted', async () => {
  const port = await freePort()
  const redis = await startRedis('--port', port)
  const { gates, urls } = await startFleet(`redis://127.0.0.1:${port}`)
  await expectShared(urls)
  const allHaveSaid = (pattern) => Promise.all(gates.map((gate) => gate.printed(pattern)))
  const forget = () => gates.map((gate) => Object.assign(gate, { stderr: '' }))
  const outcomes = await outcomesDuring(
    (index) =>
      gates[index % 2].get('/', { agent: index % 4 < 2 ? UA.gptbot : UA.chrome, from: address(index) }),
    async () => {
      forget()
      redis.kill('SIGSTOP')
      await allHaveSaid(/The store is not answering/)
      expect(await admittedOf(60, urls, '/', { agent: UA.gptbot, from: '198.51.100.1' })).toBe(40)
      redis.kill('SIGCONT')
      await allHaveSaid(/The store is back/)

      forget()
      redis.kill('SIGKILL')
      await allHaveSaid(/The store is not answering/)
      await startRedis('--port', port)
      await allHaveSaid(/The store is back/)
    },
  )
  expect(outcomes).toEqual([200])
  await expectShared(urls)
})

test('the store can want TLS and a password, and a wrong password is named but not shown', async () => {
  const port = await freePort()
  const { cert, key } = certificateFor('127.0.0.1')
  const folder = folderWith({ cert, key })
  const tls = [
    '--tls-port',
    port,
    '--tls-cert-file',
    join(folder, 'cert'),
    '--tls-key-file',
    join(folder, 'key'),
  ]
  await startRedis('--port', 0, ...tls, '--tls-auth-clients', 'no', '--requirepass', 'p@ss')
  const env = { NODE_EXTRA_CA_CERTS: join(folder, 'cert') }
  await expectShared((await startFleet(`rediss://:p%40ss@127.0.0.1:${port}`, { env })).urls)

  const [wrong] = (await startFleet(`rediss://:hunter2@127.0.0.1:${port}`, { env })).gates
  expect((await wrong.get('/', { agent: UA.gptbot })).status).toBe(200)
  await wrong.printed(/The store is not answering \(WRONGPASS/)
  expect(wrong.stderr).not.toContain('hunter2')
})
