import { writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { expect, test, vi } from 'vitest'
import { UA } from '../support/agents.js'
import { runCli, spawnGate } from '../support/cli.js'
import { fileWith, folderWith } from '../support/files.js'
import { listen, send, startOrigin } from '../support/http.js'
import { admittedOf, outcomesDuring } from '../support/load.js'

const from = '198.51.100.7'
const LIMITS = 'limits: { crawler: { rate: 1/h, burst: 20 }, other: { rate: 1/h, burst: 100 } }'

async function startWorkers(yaml, routes, options) {
  const origin = await startOrigin(routes)
  const file = fileWith('gate.yaml', yaml)
  const gate = await spawnGate(
    [origin.url, '--workers', '2', '--trust-proxy', 'loopback', '--config', file],
    options,
  )
  return Object.assign(gate, { file })
}

test('workers share budgets, one log and one set of metrics, and stop together', async () => {
  const gate = await startWorkers(`${LIMITS}\nadmin: { listen: '127.0.0.1:0' }`)
  expect(await admittedOf(60, [gate.url], '/', { agent: UA.gptbot, from })).toBe(20)
  const people = await admittedOf(300, [gate.url], '/', { agent: UA.curl, from })
  expect(people).toBeGreaterThanOrEqual(100)
  expect(people).toBeLessThanOrEqual(110)

  const [, admin] = await gate.printed(/Dashboard at (\S+)/)
  expect((await send(admin, '/metrics')).text).toMatch(/kind="ai-training",action="allow"\} 20\n/)
  gate.child.kill('SIGTERM')
  expect(await gate.exited).toBe(0)
  const decisions = gate.log().filter(({ name }) => name === 'GPTBot')
  expect(decisions).toHaveLength(60)
  expect(new Set(decisions.map(({ instance }) => instance)).size).toBe(2)
})

test('a worker that dies is replaced, under the last good config', async () => {
  // Each worker tells its process id as it starts.
  const script = fileWith('pid.cjs', "if (process.send) console.error('worker', process.pid)")
  const gate = await startWorkers(
    'block: { agents: [GPTBot] }',
    {},
    { env: { NODE_OPTIONS: `--require "${script}"` } },
  )
  writeFileSync(gate.file, 'blok: {}')
  await gate.printed(/Not reloaded/)
  process.kill(Number((await gate.printed(/worker (\d+)/))[1]), 'SIGKILL')
  await gate.printed(/ended \(SIGKILL\). Starting another/)
  await vi.waitFor(async () => {
    expect((await gate.get('/', { agent: UA.gptbot })).status).toBe(403)
    const seen = new Set(gate.log().map(({ instance }) => instance))
    expect(seen.size).toBeGreaterThan(1)
  }, 15_000)
})

test.each([1, 2])(
  'with %i workers, no request fails during 100 reloads',
  { timeout: 120_000 },
  async (workers) => {
    const origin = await startOrigin({ '/robots.txt': 'User-agent: *\nDisallow: /a' })
    const file = fileWith('gate.yaml', 'limits: off')
    const gate = await spawnGate([origin.url, '--workers', String(workers), '--config', file])
    const outcomes = await outcomesDuring(
      (index) => gate.get('/', { agent: index % 2 ? UA.chrome : UA.gptbot }),
      async () => {
        for (let reloads = 1; reloads <= 100; reloads++) {
          gate.child.kill('SIGHUP')
          await vi.waitFor(() => expect(gate.stderr.match(/Reloaded/g)).toHaveLength(reloads), {
            timeout: 10_000,
            interval: 5,
          })
        }
      },
    )
    expect(outcomes).toEqual([200])
  },
)

test('a mistake at start is told once', async () => {
  const address = `127.0.0.1:${await listen(createServer())}`
  const start = (more, env) => runCli(['http://127.0.0.1:1', '--workers', '2', ...more], { env })
  expect(await start(['--listen', address])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^Cannot listen.*using it.*\n$/),
  })
  expect(await start([], { ROBOTGATE_LOG_FILE: folderWith() })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^log.file: cannot be written.*\n$/),
  })
})
