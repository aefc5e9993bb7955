import { setImmediate as turn } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { configFrom } from '../../src/config/load.js'
import { sourceFor } from '../../src/policy/sources.js'
import { UA } from '../support/agents.js'
import { gateOver } from '../support/gate.js'
import { startOrigin } from '../support/http.js'

const CLOSED = 'User-agent: *\nDisallow: /\n'
const OPEN = 'User-agent: *\nAllow: /\n'
const at = (host) => ({ headers: { host } })
const robotsFetches = ({ fetches }) => fetches.filter(({ path }) => path === '/robots.txt')

async function afterRefresh(gate, changes) {
  await gate.gate.load('example.org')
  Object.assign(gate.files, changes)
  gate.advance(60_000)
  await gate.gate.load('example.org')
  return gate.outcome(UA.gptbot)
}

describe('refreshing', () => {
  test('requests share one fetch for each host, however it is spelled', async () => {
    const gate = gateOver({ '/robots.txt': ({ host }) => (host === 'a.example' ? CLOSED : OPEN) })
    const hosts = ['a.example', 'A.Example:8080', 'a.example.', 'b.example']
    expect(await Promise.all(hosts.map((host) => gate.outcome(UA.gptbot, '/', at(host))))).toEqual([
      'robots.txt:2',
      'robots.txt:2',
      'robots.txt:2',
      'allow',
    ])
    expect(robotsFetches(gate).map(({ host }) => host)).toEqual(['a.example', 'b.example'])
  })

  test('an old copy is renewed in the background, except for a request for the file', async () => {
    const gate = gateOver({ '/robots.txt': CLOSED })
    await gate.decide(UA.gptbot)
    gate.files['/robots.txt'] = OPEN
    gate.advance(59_000)
    expect(String((await gate.decide(UA.gptbot, '/robots.txt')).reply.body)).toBe(CLOSED)
    gate.advance(1000)
    const [page, file] = await Promise.all([gate.outcome(UA.gptbot), gate.decide(UA.gptbot, '/robots.txt')])
    expect(page).toBe('robots.txt:2')
    expect(String(file.reply.body)).toBe(OPEN)
    expect(await gate.outcome(UA.gptbot)).toBe('allow')
  })

  describe.each(['/robots.txt', '/ai.robots.txt', '/robots-ai.txt'])('%s', (path) => {
    test.each([500, 503, 429, 403, 401, 302, () => Promise.reject(new Error('down'))])(
      'keeps its last good copy after %s',
      async (answer) => {
        expect(await afterRefresh(gateOver({ [path]: CLOSED }), { [path]: answer })).toBe(
          `${path.slice(1)}:2`,
        )
      },
    )

    test.each([
      404,
      410,
      '<!DOCTYPE html><pre>\nUser-agent: *\nDisallow: /\n</pre>',
      '\uFEFF\n<h1>Not found</h1>',
    ])('is gone after %j', async (answer) => {
      expect(await afterRefresh(gateOver({ [path]: CLOSED }), { [path]: answer })).toBe('allow')
    })
  })

  test('a warning printed above the rules does not make the file a page', async () => {
    expect(await gateOver({ '/robots.txt': `<b>Warning</b>: x\n${CLOSED}` }).outcome(UA.gptbot)).toBe(
      'robots.txt:3',
    )
  })

  test('nor does a warning with a path that ends in html', async () => {
    const gate = gateOver({ '/robots.txt': `<b>Warning</b>: x\n${CLOSED}Allow: /about.html\n` })
    expect(await gate.outcome(UA.gptbot)).toBe('robots.txt:3')
  })

  test('a store that answers 403 for missing files still yields /robots-ai.txt', async () => {
    const gate = gateOver({ '/ai.robots.txt': 403, '/robots-ai.txt': CLOSED })
    expect(await gate.outcome(UA.gptbot)).toBe('robots-ai.txt:2')
  })
})

describe('with no copy', () => {
  test.each([500, 429])(
    'after %i, crawlers other than search get 503 and the config still applies',
    async (status) => {
      const gate = gateOver({ '/robots.txt': status }, { block: { agents: ['ClaudeBot'] } })
      expect((await gate.decide(UA.gptbot)).reply).toMatchObject({
        status: 503,
        headers: { 'Retry-After': '60' },
      })
      expect(await gate.outcome(UA.claudebot)).toBe('block.agents')
      for (const agent of [UA.googlebot, UA.chrome, UA.curl, UA.agent])
        expect(await gate.outcome(agent)).toBe('allow')
      expect(await gate.decide(UA.claudebot, '/robots.txt')).toMatchObject({
        action: 'allow',
        reply: undefined,
      })

      gate.files['/robots.txt'] = OPEN
      gate.advance(1000)
      expect(await gate.outcome(UA.gptbot)).toBe('allow')
    },
  )

  test('after 403, crawlers pass and the file is relayed', async () => {
    const gate = gateOver({ '/robots.txt': 403 })
    expect(await gate.outcome(UA.gptbot)).toBe('allow')
    expect((await gate.decide(UA.gptbot, '/robots.txt')).reply).toBeUndefined()
  })

  test('only crawlers wait for the first fetch, and not for ever', async () => {
    const { gate, outcome } = gateOver({ '/robots.txt': () => new Promise(() => {}) })
    for (const agent of [UA.chrome, UA.curl, UA.feed, UA.preview]) {
      const decision = gate.decide({
        method: 'GET',
        target: '/',
        headers: { host: 'example.org', 'user-agent': agent },
      })
      expect(decision.action).toBe('allow')
    }
    expect(await Promise.all([outcome(UA.gptbot), outcome(UA.googlebot)])).toEqual([
      'robots.txt:unavailable',
      'allow',
    ])
  })
})

describe('a file that never comes', () => {
  const never = () => new Promise(() => {})
  /** The decision, unless it waits for a timer. */
  const promptly = (decision) => Promise.race([decision, turn('kept waiting')])

  test.each(['/ai.txt', '/.well-known/tdmrep.json'])(
    '%s holds up nobody who does not read it',
    async (path) => {
      const gate = gateOver({ '/robots.txt': CLOSED, [path]: never })
      const first = [
        gate.outcome(UA.googlebot),
        gate.outcome(UA.chrome, '/robots.txt'),
        gate.outcome(UA.gptbot),
      ]
      expect(await Promise.all(first.map(promptly))).toEqual(['robots.txt:2', 'allow', 'kept waiting'])
    },
  )

  test('does not stop robots.txt being renewed, and is not asked for twice at once', async () => {
    const gate = gateOver({ '/robots.txt': CLOSED })
    await gate.gate.load('example.org')
    gate.files['/ai.robots.txt'] = never
    for (const text of [OPEN, CLOSED]) {
      gate.files['/robots.txt'] = text
      gate.advance(60_000)
      expect(String((await promptly(gate.decide(UA.googlebot, '/robots.txt'))).reply?.body)).toBe(text)
    }
    expect(gate.fetches.filter(({ path }) => path === '/ai.robots.txt')).toHaveLength(2)
  })

  test('is not waited for in observe mode, which relays it', async () => {
    const gate = gateOver({ '/robots.txt': never }, { mode: 'observe' })
    expect(await promptly(gate.outcome(UA.googlebot, '/robots.txt'))).toBe('allow')
  })
})

test('observe mode decides on the robots files as enforcing does', async () => {
  const gate = gateOver({ '/robots.txt': CLOSED }, { mode: 'observe' })
  await gate.gate.load('example.org')
  expect(await gate.decide(UA.gptbot, '/robots.txt?v=2')).toMatchObject({
    rule: 'open-path',
    reply: undefined,
  })
})

test('no ai.robots.txt is written while robots.txt cannot be read', async () => {
  const decision = await gateOver({ '/robots.txt': 503 }).decide(UA.gptbot, '/ai.robots.txt')
  expect(decision).toMatchObject({ action: 'allow', reply: undefined })
})

test.each(['/files/staging.txt', '/files/robots.txt?key=1'])(
  'robots: as the URL %s reads that URL',
  async (path) => {
    const origin = await startOrigin({ [path]: CLOSED })
    const source = sourceFor(configFrom({ robots: origin.url + path }))
    expect(String((await source.fetch('/robots.txt', { host: '', scheme: 'http' })).body)).toBe(CLOSED)
  },
)

describe('invented hosts', () => {
  test.each(['.', '.:80'])('%s is none', async (host) => {
    expect(await gateOver().outcome(UA.gptbot, '/', at(host))).toBe('host')
  })

  test('ten a second are fetched, and the rest have no answer yet', async () => {
    const gate = gateOver({ '/robots.txt': OPEN }, { limits: 'off' })
    expect(await gate.admitted(50, UA.gptbot, '/', (index) => at(`h${index}.example`))).toBe(10)
    expect(robotsFetches(gate)).toHaveLength(10)
    expect(await gate.outcome(UA.chrome, '/', at('more.example'))).toBe('allow')
  })

  test('that are asked for once make way, and share one copy of their text', async () => {
    const gate = gateOver({ '/robots.txt': CLOSED }, { refresh: '1h' })
    await gate.admitted(2, UA.gptbot)
    for (let index = 0; index < 600; index++) {
      gate.advance(100)
      await gate.decide(UA.gptbot, '/', at(`h${index}.example`))
    }
    gate.advance(1000)
    const [inUse, newest, oldest] = await Promise.all(
      ['example.org', 'h599.example', 'h0.example'].map((host) => gate.gate.load(host)),
    )
    expect(robotsFetches(gate).slice(601)).toMatchObject([{ host: 'h0.example' }])
    expect(new Set([inUse, newest, oldest].map(({ files }) => files.robots.bytes)).size).toBe(1)
  })

  test('never evict a host in use, and make way once they are idle', async () => {
    const large = ({ host }) => `${CLOSED}# ${host} ${'x'.repeat(2_000_000)}`
    const gate = gateOver({ '/robots.txt': large }, { refresh: '1h' })
    for (let index = 0; index < 30; index++) {
      gate.advance(1000)
      await gate.admitted(2, UA.gptbot, '/', at(`h${index}.example`))
    }
    expect(robotsFetches(gate)).toHaveLength(9)
    gate.advance(9 * 60_000)
    expect(await gate.outcome(UA.gptbot, '/', at('h0.example'))).toBe('robots.txt:2')
    gate.advance(2 * 60_000)
    expect(await gate.outcome(UA.gptbot, '/', at('new.example'))).toBe('robots.txt:2')
    expect(await gate.outcome(UA.gptbot, '/', at('h0.example'))).toBe('robots.txt:2')
    expect(robotsFetches(gate)).toHaveLength(10)
  })
})
