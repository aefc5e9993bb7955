import { expect, onTestFinished, test } from 'vitest'
import { LocalSource } from '../../src/cli/admin.js'
import { configFrom } from '../../src/config/load.js'
import { denialByToken, isLoopback } from '../../src/server/admin/access.js'
import { AdminListener } from '../../src/server/admin/listener.js'
import { HOSTILE } from '../insight/logs.js'
import { UA } from '../support/agents.js'
import { spawnGate } from '../support/cli.js'
import { gateOver } from '../support/gate.js'
import { send, startOrigin } from '../support/http.js'
import { startProxy } from '../support/proxy.js'

const ROBOTS = { '/robots.txt': 'User-agent: *\nDisallow: /private/' }
const token = 'a-token-of-some-length'

async function startAdmin(settings = {}) {
  const { admin } = configFrom({ admin: { listen: '127.0.0.1:0', ...settings } })
  const { gate, decide } = gateOver(ROBOTS)
  const state = { ready: true }
  const local = new LocalSource({ gates: () => [gate], gateFor: () => gate, logDropped: () => 0 })
  const source = {
    snapshot: async (depth) => structuredClone(local.live.snapshot(depth)),
    explain: async (question) => structuredClone(await local.explain(question)),
    isReady: async () => state.ready,
  }
  const listener = new AdminListener(source, () => admin)
  const url = await listener.listen(admin.listen)
  onTestFinished(() => listener.close())
  const get = (path, headers) => send(url, path, { headers })
  const statuses = (headers) =>
    Promise.all(
      ['/', '/metrics', '/healthz', '/readyz'].map(async (path) => (await get(path, headers)).status),
    )
  return {
    url,
    get,
    statuses,
    state,
    visit: async (...request) => local.live.record(await decide(...request), 403, 9),
  }
}

test('the gate serves its traffic on the admin listener, and none of that on the public one', async () => {
  const origin = await startOrigin(ROBOTS)
  const gate = await spawnGate([origin.url, '--admin', '127.0.0.1:0'])
  const [, admin] = await gate.printed(/Dashboard at (\S+)/)
  await gate.get('/private/', { agent: UA.gptbot })
  for (const path of ['/metrics', '/healthz']) expect((await gate.get(path)).text).toBe('page')
  expect((await send(admin, '/metrics')).text).toContain(
    'robotgate_requests_total{kind="ai-training",action="deny"} 1\n',
  )
  expect((await send(admin, '/')).text).toContain('Disallow: /private/')
  expect((await send(admin, '/readyz')).status).toBe(200)
})

test('it is off unless set', () => {
  expect(configFrom({}).admin.listen).toBeUndefined()
})

test('a gate whose origin is the admin listener gets nothing from it', async () => {
  const { get } = await startProxy({ origin: (await startAdmin()).url })
  const { status, text } = await get('/metrics', {
    agent: UA.curl,
    headers: { Connection: 'x-robotgate-kind' },
  })
  expect([status, text]).toEqual([403, 'The admin listener cannot be reached through a gate.\n'])
})

test('Host must be an address, localhost or a listed name', async () => {
  const { statuses } = await startAdmin({ hosts: ['Gate.internal'] })
  for (const Host of ['localhost:9090', '[::1]:9090', 'gate.internal'])
    expect(await statuses({ Host })).toEqual([200, 200, 200, 200])
  for (const Host of ['evil.example', '127.0.0.1.evil.example'])
    expect(await statuses({ Host })).toEqual([403, 403, 403, 403])
})

test.each([
  ['127.0.0.2', undefined],
  ['::1', undefined],
  ['0.0.0.0', 403],
  ['::', 403],
  ['10.0.0.1', 403],
])('with no token, a listener on %s refuses with %s', (address, status) => {
  expect(denialByToken({}, { hosts: [] }, isLoopback(address))?.status).toBe(status)
})

test('only the health checks go without the token', async () => {
  const { statuses, get } = await startAdmin({ token })
  expect(await statuses()).toEqual([401, 401, 200, 200])
  expect(await statuses({ Authorization: `Bearer ${token}x` })).toEqual([401, 401, 200, 200])
  expect((await get('/healthz/../metrics')).status).toBe(401)
  for (const Authorization of [`Bearer ${token}`, `Basic ${btoa(`anybody:${token}`)}`])
    expect(await statuses({ Authorization })).toEqual([200, 200, 200, 200])
})

test('a short token is refused without being repeated', () => {
  expect(() => configFrom({ admin: { token: 'hunter2' } })).toThrow(
    /^admin.token: must be at least 16(?!.*hunter2)/,
  )
})

test('a gate that is not ready is still healthy', async () => {
  const { statuses, state } = await startAdmin()
  state.ready = false
  expect(await statuses()).toEqual([200, 200, 200, 503])
})

test('the box explains a request', async () => {
  const { get } = await startAdmin()
  expect((await get('/?agent=GPTBot&path=https://example.org/private/x')).text).toMatch(
    /Refused with 403[\s\S]*robots.txt:2/,
  )
  expect((await get('/?agent=GPTBot&address=nowhere')).text).toContain('is not an IP address')
})

test('hostile text is escaped', async () => {
  const { get, visit } = await startAdmin()
  await visit(HOSTILE.agent, HOSTILE.path)
  const { text, headers } = await get(`/?${new URLSearchParams(HOSTILE)}`)
  expect(text).toContain('&#60;svg/onload')
  expect(text).not.toMatch(/<img|<svg\/|<script>alert/)
  expect(headers['content-security-policy']).toMatch(/^default-src 'none'(?!.*unsafe)/)
})
