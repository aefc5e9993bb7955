import { describe, expect, test } from 'vitest'
import { UA } from '../support/agents.js'
import { gateOver } from '../support/gate.js'

const CLOSED = 'User-agent: *\nDisallow: /\n'

async function refusedAmong(gate, ...request) {
  const outcomes = await Promise.all(
    Object.values(UA).map((agent, index) =>
      gate.outcome(agent, '/page', { peer: `198.51.100.${index}`, ...request[0] }),
    ),
  )
  return Object.keys(UA)
    .filter((_, index) => outcomes[index] !== 'allow')
    .join(' ')
}

describe('who the files bind', () => {
  test('* in robots.txt binds crawlers', async () => {
    expect(await refusedAmong(gateOver({ '/robots.txt': CLOSED }))).toBe(
      'googlebot bingbot applebot gptbot claudebot aiSearch assistant ahrefs archive unlisted',
    )
  })

  test.each([
    ['/ai.robots.txt', 'User-agent: *\nAI-Disallow: /'],
    ['/ai.robots.txt', CLOSED],
    ['/robots-ai.txt', CLOSED],
    ['/robots.txt', 'User-agent: *\nAI-Disallow: /'],
  ])('%s with %j binds the AI kinds', async (path, text) => {
    const gate = gateOver({ [path]: text })
    expect(await refusedAmong(gate)).toBe('gptbot claudebot aiSearch assistant agent')
    expect(await gate.outcome(UA.gptbot)).toBe(`${path.slice(1)}:2`)
  })

  test('ai.robots.txt binds a crawler that it names, and never a search engine or a preview', async () => {
    const text = 'User-agent: QuuxBot\nUser-agent: Applebot\nUser-agent: facebookexternalhit\nDisallow: /'
    expect(await refusedAmong(gateOver({ '/ai.robots.txt': text }))).toBe('unlisted')
  })

  test('both files must allow', async () => {
    const gate = gateOver({
      '/robots.txt': 'User-agent: *\nDisallow: /a\nAI-Allow: /a',
      '/ai.robots.txt': 'User-agent: *\nAI-Disallow: /\nAI-Allow: /a\nAI-Allow: /b',
    })
    expect(await gate.outcome(UA.gptbot, '/a')).toBe('robots.txt:2')
    expect(await gate.outcome(UA.gptbot, '/b')).toBe('allow')
    expect(await gate.outcome(UA.gptbot, '/c')).toBe('ai.robots.txt:2')
  })

  test('a group that names a client binds it, unless it is a browser', async () => {
    const names = ['curl', 'facebookexternalhit', 'Google-Agent', 'Mozilla', 'Chrome', 'Safari', 'Bot']
    const gate = gateOver({
      '/robots.txt': `${names.map((name) => `User-agent: ${name}\n`).join('')}Disallow: /`,
    })
    await gate.gate.load('example.org')
    expect(await refusedAmong(gate)).toBe('agent preview curl')
  })

  test('fallbacks apply, and control tokens never touch the search engine', async () => {
    const gate = gateOver({
      '/robots.txt':
        'User-agent: Googlebot\nDisallow: /g\nUser-agent: Google-Extended\nUser-agent: Applebot-Extended\nDisallow: /',
    })
    expect(await gate.outcome('Googlebot-Image/1.0', '/g')).toBe('robots.txt:2')
    expect(await gate.outcome(UA.applebot, '/g')).toBe('robots.txt:2')
    expect(await refusedAmong(gate)).toBe('')
  })

  test('a POST is crawling only from the kinds that have no other business', async () => {
    expect(await refusedAmong(gateOver({ '/robots.txt': CLOSED }), { method: 'POST' })).toBe(
      'gptbot claudebot aiSearch ahrefs',
    )
  })

  test('credentials free an unlisted crawler from *, and nobody else', async () => {
    const refused = await refusedAmong(gateOver({ '/robots.txt': CLOSED }), {
      headers: { authorization: 'Bearer x' },
    })
    expect(refused).toContain('gptbot')
    expect(refused).not.toContain('unlisted')
  })
})

describe('the order of decision', () => {
  const options = {
    allow: { addresses: ['203.0.113.5'], paths: ['/hooks/'], agents: ['ahrefsbot'], kinds: ['ai-assistant'] },
    block: {
      addresses: ['203.0.113.0/24', '2001:db8::/32'],
      agents: ['ClaudeBot', '/^evil-\\d+/'],
      kinds: ['seo', 'feed'],
    },
  }

  test.each([
    [UA.claudebot, '/robots.txt', '203.0.113.9', 'allow'],
    [UA.claudebot, '/ai.robots.txt?v=2', '203.0.113.9', 'allow'],
    [UA.claudebot, '/.well-known/acme-challenge/a-Z_9', '203.0.113.9', 'allow'],
    [UA.claudebot, '/.well-known/security.txt', '203.0.113.9', 'allow'],
    [UA.claudebot, '/.well-known/security.txt?p=1', '203.0.113.9', 'block.addresses'],
    [UA.claudebot, '/.well-known/acme-challenge/../../x', '203.0.113.9', 'block.addresses'],
    [UA.claudebot, '/', '203.0.113.5', 'allow'],
    [UA.claudebot, '/hooks/a', '203.0.113.9', 'allow'],
    [UA.claudebot, '/hooks/../a', '198.51.100.1', 'block.agents'],
    [UA.ahrefs, '/', '::ffff:203.0.113.9', 'block.addresses'],
    [UA.chrome, '/', '2001:db8:1::1', 'block.addresses'],
    [UA.ahrefs, '/', '198.51.100.1', 'allow'],
    [UA.assistant, '/', '198.51.100.1', 'allow'],
    ['Evil-12 (x)', '/', '198.51.100.1', 'block.agents'],
    ['SemrushBot/7~bl', '/', '198.51.100.1', 'block.kinds'],
    [UA.feed, '/', '198.51.100.1', 'block.kinds'],
    [UA.gptbot, '/', '198.51.100.1', 'robots.txt:2'],
  ])('%s on %s from %s: %s', async (agent, path, peer, expected) => {
    expect(await gateOver({ '/robots.txt': CLOSED }, options).outcome(agent, path, { peer })).toBe(expected)
  })

  test('blocking a search engine does not block those that borrow its group', async () => {
    expect(await refusedAmong(gateOver({}, { block: { agents: ['Googlebot'] } }))).toBe('googlebot')
  })

  test('agents in the config override the catalogue', async () => {
    const agents = [
      { name: 'QuuxBot', kind: 'monitor' },
      { name: 'curl', kind: 'crawler' },
    ]
    const gate = gateOver({ '/robots.txt': CLOSED }, { agents })
    expect(await gate.outcome(UA.unlisted)).toBe('allow')
    expect(await gate.outcome(UA.curl)).toBe('robots.txt:2')
  })

  test.each([
    ['http://EXAMPLE.org:80/a', 'example.org.', 'allow'],
    ['http://other.example/a', 'example.org', 'host'],
    ['/a', 'example.org, other.example', 'host'],
    ['/a', '[2001:db8::1]:8080', 'allow'],
    ['/a', undefined, 'allow'],
  ])('%s with Host %s: %s', async (target, host, expected) => {
    expect(await gateOver().outcome(UA.chrome, target, { headers: { host } })).toBe(expected)
  })
})
