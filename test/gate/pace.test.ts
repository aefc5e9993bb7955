import { describe, expect, test } from 'vitest'
import { UA } from '../support/agents.js'
import { gateOver } from '../support/gate.js'

const manyAddresses = (index) => ({ peer: `198.18.${index >> 8}.${index & 255}` })
const behindProxy = { peer: '10.0.0.1' }

describe('default limits', () => {
  test('a crawler gets a burst of 20, then 10 a second, at each address', async () => {
    const gate = gateOver()
    expect(await gate.admitted(50, UA.gptbot, '/a.png')).toBe(20)
    expect(await gate.outcome(UA.ahrefs)).toBe('limits.crawler')
    expect(await gate.outcome(UA.gptbot, '/robots.txt')).toBe('allow')
    expect(await gate.outcome(UA.chrome)).toBe('allow')
    gate.advance(1000)
    expect(await gate.admitted(50, UA.gptbot)).toBe(10)
    expect(await gate.admitted(50, UA.gptbot, '/', manyAddresses)).toBe(50)
  })

  test('an IPv6 client is its /64', async () => {
    const gate = gateOver()
    expect(await gate.admitted(50, UA.gptbot, '/', (index) => ({ peer: `2001:db8:0:1::${index}` }))).toBe(20)
    expect(await gate.outcome(UA.gptbot, '/', { peer: '2001:db8:0:2::1' })).toBe('allow')
  })

  test('everybody else gets a burst of 500, and assets are free', async () => {
    const gate = gateOver()
    expect(await gate.admitted(600, UA.chrome, '/app.JS?v=1')).toBe(600)
    expect(await gate.admitted(600, UA.chrome, '/page?x=.js')).toBe(500)
    expect(await gate.outcome(UA.chrome, '/app.js')).toBe('allow')
    expect(await gate.outcome(UA.chrome, '/page;.js')).toBe('limits.other')
    expect(await gate.outcome(UA.chrome, '/app.js', { method: 'POST' })).toBe('limits.other')
  })

  test.each(['10.0.0.1', '127.0.0.1', '100.64.0.1', 'fd00::1', '104.16.0.1', '151.101.0.1'])(
    'at the shared address %s only crawlers other than search are paced, by name',
    async (peer) => {
      const gate = gateOver()
      expect(await gate.admitted(600, UA.chrome, '/', { peer })).toBe(600)
      expect(await gate.admitted(50, UA.googlebot, '/', { peer })).toBe(50)
      expect(await gate.admitted(50, UA.gptbot, '/', { peer })).toBe(20)
      expect(await gate.admitted(50, UA.claudebot, '/', { peer })).toBe(20)
    },
  )

  test('a 429 says when to come back', async () => {
    const gate = gateOver({}, { limits: { crawler: { rate: '30/m', burst: 1 } } })
    await gate.decide(UA.gptbot)
    expect((await gate.decide(UA.gptbot)).reply).toMatchObject({
      status: 429,
      headers: {
        'Retry-After': '2',
        'RateLimit-Policy': '"crawler";q=30;w=60',
        RateLimit: '"crawler";r=0;t=2;a=0;w=2',
        'Cache-Control': 'no-store',
        'X-Robotgate-Rule': 'limits.crawler',
      },
    })
  })
})

describe('limits in the config', () => {
  test("an agent's limit spans its addresses and replaces the default", async () => {
    const gate = gateOver(
      {},
      { limits: { agents: { claudebot: { rate: '30/m' }, GPTBot: '100/s', AhrefsBot: 'off' } } },
    )
    expect(await gate.admitted(9, UA.claudebot, '/', manyAddresses)).toBe(2)
    expect(await gate.outcome(UA.claudebot)).toBe('limits.agents.claudebot')
    expect(await gate.admitted(300, UA.gptbot)).toBe(200)
    expect(await gate.admitted(300, UA.ahrefs)).toBe(300)
  })

  test('allowed agents are still paced; allowed addresses and paths are not', async () => {
    const gate = gateOver({}, { allow: { agents: ['GPTBot'], addresses: ['10.0.0.1'], paths: ['/hooks/'] } })
    expect(await gate.admitted(50, UA.gptbot)).toBe(20)
    expect(await gate.admitted(50, UA.gptbot, '/hooks/a')).toBe(50)
    expect(await gate.admitted(50, UA.gptbot, '/', behindProxy)).toBe(50)
  })

  test('off ends all pacing', async () => {
    const gate = gateOver({ '/robots.txt': 'User-agent: *\nCrawl-delay: 9' }, { limits: 'off' })
    expect(await gate.admitted(600, UA.gptbot)).toBe(600)
  })
})

describe('Crawl-delay', () => {
  const files = () => ({ '/robots.txt': 'User-agent: *\nCrawl-delay: 60' })

  test('paces one crawler across its addresses, with a burst of 2 and no count of assets', async () => {
    const gate = gateOver(files())
    expect(await gate.admitted(5, UA.claudebot, '/', manyAddresses)).toBe(2)
    expect((await gate.decide(UA.claudebot)).reply.headers).toMatchObject({
      'X-Robotgate-Rule': 'robots.txt:2',
      'Retry-After': '60',
    })
    expect(await gate.outcome(UA.claudebot, '/a.css')).toBe('allow')
    expect(await gate.outcome(UA.claudebot, '/', { headers: { host: 'other.example' } })).toBe('allow')
    expect(await gate.outcome(UA.ahrefs)).toBe('allow')
    gate.advance(60_000)
    expect(await gate.admitted(5, UA.claudebot)).toBe(1)
  })

  test('stops at the longest delay that the operator documents', async () => {
    const gate = gateOver(files())
    await gate.admitted(2, 'SemrushBot/7~bl')
    expect((await gate.decide('SemrushBot/7~bl')).reply.headers['Retry-After']).toBe('10')
  })

  test.each([UA.assistant, UA.agent, UA.bingbot, UA.googlebot, 'Amazonbot/0.1', UA.chrome, UA.feed])(
    'spares %s',
    async (agent) => {
      expect(await gateOver(files()).admitted(10, agent)).toBe(10)
    },
  )

  test.each(['0', 'soon', '-5', '1,5'])('of "%s" is no limit', async (value) => {
    expect(
      await gateOver({ '/robots.txt': `User-agent: *\nCrawl-delay: ${value}` }).admitted(9, UA.gptbot),
    ).toBe(9)
  })
})
