import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { REORDER_LINES } from '../../src/insight/read/in-order.js'
import { UA } from '../support/agents.js'
import { line, lines, replay, VERSION_1 } from './logs.js'

const delay = (seconds) => ({ robots: `User-agent: *\nCrawl-delay: ${seconds}` })

describe('pace', () => {
  test('a crawler in a hurry is slowed', async () => {
    expect((await replay(lines(100, () => ({})))).actions).toEqual({ allow: 30, deny: 0, limit: 70 })
    expect(
      (
        await replay(
          lines(100, (at) => ({ at })),
          delay(10),
        )
      ).actions.allow,
    ).toBe(12)
  })

  test('lines out of order invent no 429', async () => {
    expect(
      (
        await replay(
          lines(100, (n) => ({ at: ((n * 37) % 100) * 10 })),
          delay(10),
        )
      ).actions.limit,
    ).toBe(0)
  })

  test('nor do timestamps of whole seconds', async () => {
    expect(
      (
        await replay(
          lines(100, (n) => ({ at: n / 5 })),
          delay(0.2),
        )
      ).actions.limit,
    ).toBe(0)
  })

  test('nor do hours that are packed into one minute, even beside another log', async () => {
    const folded = lines(300, (n) => ({ at: Math.floor(n / 60) * 3600 + 300 + (n % 60) }))
    const { actions, lines: found } = await replay([folded, line({ at: 100_000 })], delay(10))
    expect([actions.limit, found.folded]).toEqual([0, 300])
  })

  test('nor do lines too late to be put in order', async () => {
    const newer = lines(REORDER_LINES * 2, (n) => ({ at: 10_000 + n, agent: 'curl/8' }))
    const { actions, lines: found } = await replay(newer + lines(100, (at) => ({ at })))
    expect([actions.limit, found.late]).toEqual([0, 100])
  })
})

test('any number of hosts get their files at once, and each site its own config', async () => {
  const log = Array.from(
    { length: 50 },
    (_, n) => `h${n}.example ${line({ path: '/private/', from: `198.51.100.${n}` })}`,
  )
  const config = { sites: { 'h7.example': { allow: { agents: ['GPTBot'] } } } }
  const { actions } = await replay(log.join(''), { robots: 'User-agent: *\nDisallow: /private/', config })
  expect(actions).toEqual({ allow: 1, deny: 49, limit: 0 })
})

test('answers who came, who asked for what, and what a policy would change', async () => {
  const log = [
    line({ at: 0, agent: UA.googlebot, path: '/robots.txt' }),
    line({ at: 1, agent: UA.googlebot, path: '/private/x' }),
    lines(6, (n) => ({
      at: 2 + n,
      path: ['/a', '/b', '/private/a', '/private/b', '/logo.png', '/robots.txt'][n],
    })),
    line({ at: 9, agent: UA.claudebot, from: '203.0.113.9' }),
    line({ at: 10, agent: UA.ahrefs }),
    line({ at: 11, agent: UA.chrome, referrer: 'https://chatgpt.com/' }),
    line({ at: 12, agent: UA.chrome, path: '/a?utm_source=chatgpt.com' }),
    line({ at: 13, agent: UA.chrome, referrer: 'https://chatgpt.com.evil.example/' }),
    line({ at: 14, agent: UA.chrome, from: '192.0.2.1', path: '/?token=secret' }),
  ]
  const config = {
    block: { addresses: ['192.0.2.1'] },
    agents: [{ name: 'ClaudeBot', kind: 'ai-training', ranges: ['198.51.100.0/24'] }],
  }
  const report = await replay(log.join(''), { robots: 'User-agent: *\nDisallow: /private/', config })
  expect(report).toMatchObject({
    requests: 14,
    bytes: 14_000,
    saved: { requests: 5, bytes: 5000 },
    collateral: {
      people: 1,
      search: 1,
      rules: [{ who: 'Googlebot' }, { who: 'People', rule: 'block.addresses', example: '/?token' }],
    },
    crawlers: [
      { name: 'GPTBot', requests: 6, timesGooglebot: 3, disallowed: 2, readRobots: 'later' },
      { name: 'Googlebot', readRobots: 'first' },
      { name: 'AhrefsBot', readRobots: 'never' },
    ],
    impostors: { requests: 1, clients: [{ claimed: 'ClaudeBot', address: '203.0.113.9' }] },
    referrals: [{ operator: 'OpenAI', pages: 4, visitors: 2 }],
  })
  expect(report.refusals[0]).toMatchObject({
    who: 'GPTBot',
    rule: 'robots.txt:2',
    text: 'Disallow: /private/',
  })
  expect(report.operators[0].series.requests).toEqual([0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0])
})

describe('version 1 of the log', () => {
  const log = readFileSync(VERSION_1, 'utf8')

  test('replays to what it recorded, under the files of the time', async () => {
    const { skipped, actions, lines: found, saved, crawlers } = await replay(log)
    expect({ skipped, actions }).toEqual({ skipped: 0, actions: { allow: 3, deny: 4, limit: 0 } })
    expect(found).toMatchObject({ changed: 0, withoutPolicy: 0 })
    expect(crawlers[0]).toMatchObject({ name: 'GPTBot', requests: 4, verified: 4 })
    expect(saved.bytes).toBe(0)
  })

  test('can be tried against other files or a preset', async () => {
    const open = await replay(log, { robots: 'User-agent: *\nAllow: /' })
    expect([open.actions.deny, open.lines.changed]).toEqual([1, 3])
    expect((await replay(log, { config: { preset: 'no-ai' } })).actions.deny).toBe(5)
  })

  test('keeps its decisions where the files were cut off', async () => {
    const { actions, lines: found } = await replay(log.replace(/.*"type":"policy".*\n/g, ''))
    expect([actions.deny, found.withoutPolicy]).toEqual([4, 7])
  })

  test('shows the same gaps however it is split', async () => {
    const { gaps } = await replay(log.split(/(?<=\n)/).reverse())
    expect(gaps).toMatchObject([
      { from: '2026-03-01T02:00:00.000Z', to: '2026-03-01T03:00:00.000Z', missingLines: 3 },
      { from: '2026-03-01T03:00:00.000Z', to: '2026-03-02T12:00:00.000Z', missingLines: null },
    ])
  })
})
