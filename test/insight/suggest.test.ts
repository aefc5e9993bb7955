import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { configFrom } from '../../src/config/load.js'
import { UA } from '../support/agents.js'
import { line, lines, replay, START, VERSION_1 } from './logs.js'

const robots = 'User-agent: *\nDisallow: /private/'
const path = '/private/x'

/** What is suggested, which must be a valid config. */
async function suggested(log, config) {
  const written = parse((await replay(log, { robots, config })).yaml) ?? {}
  configFrom(written)
  return written
}

test('suggests heavy unlisted crawlers and repeat violators, with the evidence', async () => {
  const log =
    lines(200, (at) => ({ at, agent: UA.unlisted })) +
    lines(200, (at) => ({ at, agent: UA.ahrefs })) +
    lines(12, (at) => ({ at, path })) +
    lines(3, (at) => ({ at, path, agent: UA.claudebot }))
  expect(await suggested(log)).toEqual({ block: { agents: ['QuuxBot', 'GPTBot'] } })
  expect((await replay(log, { robots })).yaml).toMatch(
    /# Asked for 12 disallowed paths.*robots.txt:2.*\n +- "GPTBot"/,
  )
  expect(await suggested(log, { allow: { agents: ['QuuxBot', 'GPTBot'] } })).toEqual({})
})

test.each([UA.chrome, UA.googlebot, UA.feed, UA.curl])('never suggests %s or its address', async (agent) => {
  expect(
    await suggested(lines(300, (at) => ({ at, agent, path, referrer: 'https://example.org/' }))),
  ).toEqual({})
})

test('suggests a range, or a few addresses, only where nobody else is', async () => {
  const addresses = async (fromOf, more = '') =>
    (await suggested(lines(60, (at) => ({ at, path, from: fromOf(at) })) + more)).block.addresses
  expect(await addresses((n) => `203.0.113.${n}`)).toEqual(['203.0.113.0/24'])
  expect(await addresses((n) => `2001:db8:7:${n}::1`)).toEqual(['2001:db8:7::/48'])
  expect(await addresses(() => '203.0.113.5')).toEqual(['203.0.113.5'])
  expect(
    await addresses((n) => `203.0.113.${n}`, line({ from: '203.0.113.200', agent: UA.chrome })),
  ).toBeUndefined()
  expect(await addresses(() => '10.0.0.1')).toBeUndefined()
  expect(await addresses(() => '104.16.0.1')).toBeUndefined()
  expect(
    await addresses(() => '203.0.113.5', line({ from: '203.0.113.5' }).replace('\n', ' "192.0.2.1"\n')),
  ).toBeUndefined()
})

test.each([
  [(n) => `/org${n % 9}/repo${n % 7}/commit/${n}`, '/*/*/commit/'],
  [(n) => `/shop${n % 9}/?filter_size=${n}`, '/*?*filter_size'],
])('suggests a surge budget where many addresses come once: %#', async (pathOf, pattern) => {
  const crowd = (referrer) =>
    lines(1200, (n) => ({
      at: n / 20,
      agent: UA.chrome,
      path: pathOf(n),
      from: `198.18.${n >> 8}.${n & 255}`,
      referrer,
    }))
  expect(await suggested(crowd('-'))).toEqual({ surge: [{ paths: [pattern], rate: '5/s' }] })
  expect(await suggested(crowd('https://news.example/'))).toEqual({})
})

test('a rule under 24 hours old makes no violator', async () => {
  const [policy, refusal] = readFileSync(VERSION_1, 'utf8').split('\n')
  const after = (hours) =>
    `${policy}\n${`${JSON.stringify({ ...JSON.parse(refusal), time: new Date(START + hours * 3_600_000) })}\n`.repeat(20)}`
  expect(parse((await replay(after(23))).yaml)).toBeNull()
  expect(parse((await replay(after(25))).yaml)).toEqual({ block: { agents: ['GPTBot'] } })
})

test('names and paths cannot add to the YAML', async () => {
  const [policy, refusal] = readFileSync(VERSION_1, 'utf8').split('\n')
  const hostile = ['x-bot: [a] #', '/.*/bot', 'Chrome bot', '*bot|x'].flatMap((userAgent) => {
    const fields = { time: '2026-04-01T00:00:00Z', userAgent, verifiedBy: undefined, identity: 'unverified' }
    return Array(20).fill(
      JSON.stringify({ ...JSON.parse(refusal), ...fields, path: '/private/\nmode: observe\u2028a: 1' }),
    )
  })
  const { yaml } = await replay([policy, ...hostile].join('\n'))
  expect(Object.keys(parse(yaml))).toEqual(['block'])
  expect(configFrom(parse(yaml)).block.agents.every((agent) => typeof agent === 'string')).toBe(true)
})
