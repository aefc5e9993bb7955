import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { PRESET_NAMES } from '../../src/config/preset.js'
import { parseRobots } from '../../src/index.js'
import { UA } from '../support/agents.js'
import { gateOver } from '../support/gate.js'
import { readAsGoogle } from '../support/google-reading.js'
import { brokenPromises } from '../support/publishing.js'

const served = async (gate, path = '/robots.txt') => (await gate.decide(UA.gptbot, path)).reply.body
const publish = (robots, options, more) => served(gateOver({ '/robots.txt': robots, ...more }, options))
const allowedIn = (file, token, paths) => paths.filter((path) => parseRobots(file).check(token, path).allowed)

describe('robots.txt', () => {
  test.each([
    {},
    { preset: 'open' },
    { preset: 'no-ai', publish: false },
    { block: { addresses: ['192.0.2.1'] } },
  ])("is the origin's bytes with %j", async (options) => {
    expect(String(await publish('User-agent: *\r\nDisallow: /a', options))).toBe(
      'User-agent: *\r\nDisallow: /a',
    )
  })

  test.each([
    [
      'no-training',
      'GPTBot Google-Extended Applebot-Extended __usage_ai-training',
      'ai-input=yes, ai-train=no',
    ],
    [
      'no-bulk',
      'GPTBot Google-Extended Applebot-Extended __usage_ai-training AhrefsBot',
      'ai-input=yes, ai-train=no',
    ],
    [
      'no-ai',
      'GPTBot Google-Extended Applebot-Extended __usage_ai-training OAI-SearchBot ChatGPT-User',
      'ai-input=no, ai-train=no',
    ],
  ])('shows the refusals of %s', async (preset, refused, signal) => {
    const tokens =
      'GPTBot Google-Extended Applebot-Extended __usage_ai-training AhrefsBot OAI-SearchBot ChatGPT-User Googlebot Applebot Spider'
    for (const original of ['User-agent: *\nDisallow: /admin/', 404]) {
      const file = await publish(original, { preset })
      expect(
        tokens
          .split(' ')
          .filter((token) => !readAsGoogle(file).check(token, '/').allowed)
          .join(' '),
      ).toBe(refused)
      expect(String(file)).toContain(`Content-Signal: search=yes, ${signal}`)
    }
  })

  test('shows names from block, and leaves out those under allow', async () => {
    const file = String(
      await publish('', {
        preset: 'no-training',
        block: { agents: ['MyScraper'] },
        allow: { agents: ['ClaudeBot'] },
      }),
    )
    expect(file).toContain('User-agent: MyScraper\n')
    expect(file).not.toContain('ClaudeBot')
  })

  test('repeats what * says for the crawlers that it names', async () => {
    const robots = 'User-agent: *\nDisallow: /blog/drafts/\nDisallow: /*?\nAllow: /\nCrawl-delay: 5'
    const file = await publish(
      robots,
      {},
      { '/ai.robots.txt': 'User-agent: *\nAI-Disallow: /\nAI-Allow: /blog/' },
    )
    expect(allowedIn(file, 'GPTBot', ['/', '/blog/a', '/blog/a?b', '/blog/drafts/a'])).toEqual(['/blog/a'])
    expect(parseRobots(file).section('gptbot').crawlDelay.seconds).toBe(5)
  })

  test('does not join a trailing group that has no rules', async () => {
    const file = await publish('User-agent: *\nCrawl-delay: 5', { preset: 'no-ai' })
    expect(readAsGoogle(file).check('Googlebot', '/').allowed).toBe(true)
  })

  test('opens the paths of a grant to its operator alone', async () => {
    const file = await publish('User-agent: *\nDisallow: /licensed/\nDisallow: /admin/', {
      preset: 'no-training',
      grants: [{ operator: 'openai', paths: ['/licensed/'] }],
    })
    const paths = ['/', '/licensed/a', '/admin/']
    expect(allowedIn(file, 'GPTBot', paths)).toEqual(['/licensed/a'])
    expect(allowedIn(file, 'OAI-SearchBot', paths)).toEqual(['/', '/licensed/a'])
    expect(allowedIn(file, 'ClaudeBot', paths)).toEqual([])
  })

  test("never says yes where the site's own signal says no", async () => {
    expect(
      String(await publish('User-agent: *\nContent-Signal: ai-input=no', { preset: 'no-training' })),
    ).not.toContain('ai-input=yes')
  })

  test('is ignored when read back, so a preset can be taken away again', async () => {
    const original = 'User-agent: *\nDisallow: /a\n'
    const saved = `${await publish(original, { preset: 'no-ai' })}Disallow: /b\n`
    const gate = gateOver({ '/robots.txt': saved })
    expect(await gate.outcome(UA.gptbot)).toBe('allow')
    expect(await gate.outcome(UA.gptbot, '/b')).toBe(`robots.txt:${saved.split('\n').length - 1}`)
    expect(String(await served(gate))).not.toContain('GPTBot')
  })

  test.each([
    [
      "the origin's Allow outranks it",
      'User-agent: GPTBot\nAllow: /',
      { overruled: [{ name: 'GPTBot', line: 2 }] },
    ],
    ['the file would pass 500 KiB', `#${'x'.repeat(511_000)}`, { tooLarge: true }],
  ])('still enforces where %s', async (_name, robots, report) => {
    const { gate, outcome } = gateOver({ '/robots.txt': robots }, { preset: 'no-training' })
    expect(await outcome(UA.gptbot)).toBe('preset:no-training')
    expect(gate.rulebook.publisher.robots((await gate.load('example.org')).policy)).toMatchObject(report)
  })
})

test('the written ai.robots.txt, enforced by itself, refuses the same AI clients', async () => {
  const robots = 'User-agent: *\nDisallow: /admin/\n\nUser-agent: OAI-SearchBot\nDisallow: /news/'
  const first = gateOver(
    { '/robots.txt': robots },
    { preset: 'no-training', allow: { agents: ['ClaudeBot'] } },
  )
  const second = gateOver({
    '/ai.robots.txt': String(await served(first, '/ai.robots.txt')).replace(/^#.*/gm, ''),
  })
  for (const agent of [UA.gptbot, UA.claudebot, UA.aiSearch, UA.assistant, UA.agent]) {
    for (const path of ['/', '/admin/', '/news/']) {
      expect((await second.decide(agent, path)).action, `${agent} ${path}`).toBe(
        (await first.decide(agent, path)).action,
      )
    }
  }
})

test('on generated files the block opens nothing, and changes nothing for others', async () => {
  const tokens = ['GPTBot', 'ClaudeBot', 'ChatGPT-User', 'AI2Bot', 'AI', 'Googlebot', 'AhrefsBot', 'Other']
  const pattern = fc.constantFrom(
    '',
    '/',
    '/a',
    '/a/',
    '/a/b',
    '/ab',
    '/b',
    '/*b',
    '/*.x$',
    '/a$',
    '/a/*b',
    '*',
    '/*',
    '/a/index.html',
  )
  const line = (keys) =>
    fc.oneof(
      fc
        .constantFrom('*', '*', 'GPTBot foo', '__usage_ai-training', ...tokens)
        .map((name) => `User-agent: ${name}`),
      { weight: 2, arbitrary: fc.tuple(fc.constantFrom(...keys), pattern).map((parts) => parts.join(': ')) },
      fc.constantFrom('Crawl-delay: 5', 'Content-Signal: search=yes', 'Sitemap: /s.xml', '# note'),
    )
  const file = (...keys) => fc.array(line(keys), { maxLength: 12 }).map((lines) => lines.join('\n'))
  const paths = ['/', '/a', '/a/', '/a/b', '/a/bb', '/a/c.x', '/ab', '/b', '/c', '/c.x', '/a/index.html']
  const gates = [undefined, ...PRESET_NAMES].map((preset) => gateOver({}, { preset }))
  const property = fc.asyncProperty(
    file('Allow', 'Disallow'),
    file('AI-Allow', 'AI-Disallow'),
    fc.nat(gates.length - 1),
    async (robots, ai, index) => {
      const gate = gates[index]
      Object.assign(gate.files, { '/robots.txt': robots, '/ai.robots.txt': `User-agent: *\n${ai}` })
      gate.advance(60_000)
      expect(brokenPromises(Buffer.from(robots), await served(gate), tokens, paths)).toEqual([])
    },
  )
  await fc.assert(property, { seed: 9309, numRuns: 600 })
})
