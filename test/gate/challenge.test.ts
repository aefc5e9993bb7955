import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { describe, expect, it } from 'vitest'
import { SOLVER } from '../../src/gate/challenge/work.js'
import { UA } from '../support/agents.js'
import { answerLink, cookieOf, IMAGE, PAGE, SCRIPTED, SECRET } from '../support/browsing.js'
import { fileWith, folderWith } from '../support/files.js'
import { gateOver } from '../support/gate.js'

/** A gate whose surge budget is spent. */
async function surging(options = {}, environment = {}) {
  const site = gateOver(
    {},
    { surge: [{ paths: ['/'], rate: '1/20d' }], secret: SECRET, ...options },
    environment,
  )
  const open = (target, headers, how) =>
    site.decide(UA.chrome, target, { headers: { ...PAGE, ...headers }, ...how })
  await site.admitted(2, UA.chrome, '/')
  async function begin(target = '/a') {
    const { reply } = await open(target)
    return { link: answerLink(reply.body.toString()), cookie: cookieOf(reply.headers['Set-Cookie']) }
  }
  async function solve(target) {
    const { link, cookie } = await begin(target)
    site.advance(1000)
    const { headers } = (await open(link, { cookie })).reply
    return { location: headers.Location, cookie: cookieOf(headers['Set-Cookie']), link, probe: cookie }
  }
  return { ...site, open, begin, solve }
}

it('is shown only in place of a page that a person asked for', async () => {
  const { open, decide, admitted } = await surging()
  const { reply } = await open('/a')
  expect(reply).toMatchObject({ status: 403, headers: { 'Cache-Control': 'no-store' } })
  expect((await open('/a', SCRIPTED)).reply.status).toBe(429)
  expect((await open('/a', { 'content-length': '3' })).reply.status).toBe(429)
  for (const how of [{ method: 'POST' }, { rehearsal: true }])
    expect((await open('/a', {}, how)).action).toBe('allow')
  expect((await open('/a.png', IMAGE)).action).toBe('allow')
  expect(await admitted(5, UA.curl, '/a')).toBe(2)
  expect((await decide(UA.feed, '/a')).action).toBe('allow')
})

it('shows nothing in observe mode', async () => {
  const { open } = await surging({ mode: 'observe' })
  expect(await open('/a')).toMatchObject({ action: 'challenge', reply: undefined })
})

it.each(['//evil.example/x', '/\\evil.example', 'http://example.org//evil.example'])(
  'keeps %s on the site',
  async (target) => {
    const { location } = await (await surging()).solve(target)
    expect(new URL(location, 'http://example.org').host).toBe('example.org')
  },
)

it('gives no pass early, late, for another destination or without cookies', async () => {
  const { begin, open, advance } = await surging()
  const { link, cookie } = await begin('/article?id=7')
  expect((await open(link, { cookie })).rule).toBe('challenge:early')
  advance(1000)
  expect((await open(link.replace(/to=.*/, 'to=L2I'), { cookie })).rule).toBe('challenge:invalid')
  const page = (await open(link)).reply.body.toString()
  expect(page).toMatch(/Cookies are needed.*href="\/article\?id=7"/s)
  expect(page).not.toMatch(/refresh|<script/)
  advance(3_600_000)
  expect((await open(link, { cookie })).rule).toBe('challenge:invalid')
})

it('stops when something drops the pass on its way', async () => {
  const { reply } = await (await surging()).open('/a', { referer: 'http://example.org/a' })
  expect(reply.body.toString()).not.toMatch(/refresh|<script/)
})

it('does not take a link from another site to the home page for a loop', async () => {
  const { open } = await surging()
  const page = async (referer) =>
    String((await open('/', { referer, 'sec-fetch-site': undefined })).reply.body)
  expect(await page('https://search.example/')).toMatch(/refresh/)
  expect(await page('https://example.org/')).not.toMatch(/refresh/)
})

it('starts again, rather than waits, after the clock is set back', async () => {
  let now = Date.UTC(2026, 0, 1)
  const { begin, open } = await surging({}, { now: () => now })
  const { link, cookie } = await begin()
  now -= 3_600_000
  expect((await open(link, { cookie })).rule).toBe('challenge:invalid')
})

it('takes work, or a longer wait from a few', async () => {
  const { begin, open, advance } = await surging({ challenge: { kind: 'work' } })
  const { link, cookie } = await begin()
  const ticket = /ticket=([^&]+)/.exec(link)[1]
  const proof = await new Promise((done) =>
    runInNewContext(`(function () {${SOLVER}; solve(ticket, done)})()`, { ticket, done, setTimeout }),
  )
  expect((await open(`${link}&proof=${proof}`, { cookie })).reply.status).toBe(303)
  // The solver returns the first number that works.
  expect((await open(`${link}&proof=${proof - 1}`, { cookie })).rule).toBe('challenge:invalid')
  advance(5000)
  const rules = []
  for (let n = 0; n < 11; n++) rules.push((await open(link, { cookie })).rule)
  expect(rules.slice(-2)).toEqual(['challenge:passed', 'challenge:busy'])
})

describe('a pass', () => {
  it('holds on any path and address, until it expires', async () => {
    const { solve, open, advance } = await surging()
    const { cookie, probe, link } = await solve()
    expect((await open('/b', { cookie }, { peer: '2001:db8::10' })).action).toBe('allow')
    expect((await open('/b', { cookie, host: 'other.example' })).action).toBe('challenge')
    const ticket = /ticket=([^&]+)/.exec(link)[1]
    expect((await open('/b', { cookie: `robotgate-pass=${ticket}` })).action).toBe('challenge')
    expect(cookieOf((await open(link, { cookie: probe })).reply.headers['Set-Cookie'])).toBe(cookie)
    advance(7 * 86_400_000)
    expect((await open('/b', { cookie })).action).toBe('challenge')
  })

  it('has one budget however many share it', async () => {
    const { solve, admitted } = await surging()
    const headers = { ...PAGE, cookie: (await solve()).cookie }
    expect(await admitted(200, UA.chrome, '/b', (n) => ({ headers, peer: `203.0.113.${n}` }))).toBe(100)
  })

  it('survives a restart by a private key, made on first need', async () => {
    const options = { secret: undefined, stateDir: folderWith() }
    const first = await surging(options)
    expect(readdirSync(options.stateDir)).toEqual([])
    const { cookie } = await first.solve()
    expect(statSync(join(options.stateDir, 'pass.key')).mode & 0o777).toBe(0o600)
    expect((await (await surging(options)).open('/b', { cookie })).action).toBe('allow')
  })

  it('works where no key can be kept', async () => {
    const { solve, open } = await surging({ secret: undefined, stateDir: fileWith('not-a-folder', '') })
    expect((await open('/b', { cookie: (await solve()).cookie })).action).toBe('allow')
  })
})

describe('signedIn', () => {
  async function withLogin(statusFor = ({ cookie }) => (cookie === 'session=good' ? 200 : 302)) {
    const asked = []
    const askOrigin = async (_path, headers) => {
      asked.push(headers.cookie)
      return statusFor(headers)
    }
    const challenge = { signedIn: { cookie: 'session', check: '/me' } }
    return { asked, ...(await surging({ challenge }, { askOrigin })) }
  }

  it('asks once for many requests, with that cookie alone', async () => {
    const { open, asked } = await withLogin()
    const many = await Promise.all([1, 2, 3].map(() => open('/a', { cookie: 'a=b; session=good' })))
    many.push(await open('/a', { cookie: 'session=good' }))
    expect(many.map(({ action }) => action)).toEqual(['allow', 'allow', 'allow', 'allow'])
    expect(asked).toEqual(['session=good', 'session=robotgate0control'])
  })

  it('lets junk neither in, nor hammer the origin, nor lock a known user out', async () => {
    const { open, asked, admitted, advance } = await withLogin()
    await open('/a', { cookie: 'session=good' })
    advance(3_600_000)
    const junk = (n) => ({ headers: { ...PAGE, cookie: `session=${n}` }, peer: `203.0.113.${n}` })
    expect(await admitted(200, UA.chrome, '/a', junk)).toBe(0)
    expect(asked).toHaveLength(22)
    expect((await open('/a', { cookie: 'session=good' })).action).toBe('allow')
  })

  it.each([
    ['says yes to everybody', () => 200],
    ['fails', () => Promise.reject(new Error('down'))],
    ['never answers', () => new Promise(() => {})],
  ])('challenges when the origin %s', async (_name, statusFor) => {
    const { open } = await withLogin(statusFor)
    expect((await open('/a', { cookie: 'session=junk' })).action).toBe('challenge')
  })
})
