import { describe, expect, it } from 'vitest'
import { UA } from '../support/agents.js'
import { IMAGE, PAGE, SCRIPTED, SECRET } from '../support/browsing.js'
import { gateOver } from '../support/gate.js'

const HTTPS = { 'x-forwarded-proto': 'https' }
const CLICKED = {
  'sec-fetch-dest': 'document',
  'sec-fetch-mode': 'navigate',
  'sec-fetch-site': 'same-origin',
}

/** The decisions on a run of requests. */
async function visit(site, { agent = UA.chrome, count = 30, gapMs = 200, path = (n) => `/p/${n}`, ...how }) {
  const decisions = []
  for (let n = 0; n < count; n++) {
    decisions.push(await site.decide(agent, path(n), how))
    site.advance(gapMs)
  }
  return decisions
}

describe('a suspect within 30 requests', () => {
  it.each([
    ['with a browser’s headers', { headers: PAGE }, 'no-pauses'],
    ['on queries', { headers: PAGE, path: (n) => `/?id=${n}` }, 'no-referrer'],
    ['slow, with none', { gapMs: 10_000 }, 'no-accept-language'],
    ['on pages that look like assets', { path: (n) => `/blob/${n}.js` }, 'no-assets'],
    ['slow, on an API', { headers: PAGE, gapMs: 10_000, path: (n) => `/api/${n}` }, 'walks-indexes'],
    ['with no User-Agent', { agent: '' }, 'no-user-agent'],
    ['in a log', { partialHeaders: true }, 'no-pauses'],
  ])('%s', async (_name, how, reason) => {
    const last = (await visit(gateOver(), how)).at(-1)
    expect(last).toMatchObject({ suspect: true, action: 'allow', reply: undefined })
    expect(last.reasons).toContain(reason)
  })
})

describe('never a suspect', () => {
  it.each([
    ['an office behind a CDN', { headers: { ...PAGE, referer: 'http://example.org/' } }],
    ['the same under no-referrer', { headers: { ...PAGE, ...HTTPS, ...CLICKED } }],
    ['a reader with cached assets and no referrer', { headers: PAGE, gapMs: 8000 }],
    ['a text browser', { agent: 'Lynx/2.9.0 libwww-FM/2.14', headers: { accept: 'text/html' }, gapMs: 4000 }],
    ['a prefetcher', { headers: { ...PAGE, 'sec-purpose': 'prefetch' } }],
    ['an application that polls', { headers: SCRIPTED, path: (n) => `/api/news?after=${n}` }],
    ['a health check', { agent: '', path: (n) => `/health/${n % 5}?t=${n}` }],
    ['an API’s customer', { agent: '', headers: { authorization: 'Bearer x' } }],
    ['a webhook', { agent: '', method: 'POST' }],
    ['everybody behind a shared address', { headers: PAGE, peer: '10.0.0.1' }],
    ['people whose proxy strips headers', { headers: HTTPS, peer: '10.0.0.1' }],
    ['a slow reader in a log', { partialHeaders: true, gapMs: 8000 }],
    ['a rehearsal', { rehearsal: true }],
  ])('%s', async (_name, how) => {
    const decisions = await visit(gateOver(), { count: 200, ...how })
    expect(decisions.flatMap(({ suspect, reasons }) => (suspect ? reasons : []))).toEqual([])
  })

  it('a hurried browser that loads assets', async () => {
    const site = gateOver()
    for (let n = 0; n < 100; n++) {
      expect((await site.decide(UA.chrome, `/p/${n}`, { headers: PAGE })).suspect).toBe(false)
      await site.decide(UA.chrome, `/${n}.png`, { headers: IMAGE })
    }
  })
})

it('counts Sec-Fetch-* only where that browser would send it', async () => {
  const isSuspect = async (agent, headers) => (await gateOver().decide(agent, '/', { headers })).suspect
  expect(await isSuspect(UA.chrome, HTTPS)).toBe(true)
  expect(await isSuspect(UA.chrome, {})).toBe(false)
  expect(await isSuspect(UA.chrome.replace('141', '70'), HTTPS)).toBe(false)
})

it('counts missing headers behind a proxy once others bring them', async () => {
  const site = gateOver()
  await visit(site, { count: 10, peer: '10.0.0.1', headers: { ...PAGE, ...HTTPS, ...CLICKED } })
  expect((await site.decide(UA.chrome, '/', { peer: '10.0.0.1', headers: HTTPS })).suspect).toBe(true)
})

it('needs more than a crawler’s range', async () => {
  const site = gateOver({}, { agents: [{ name: 'QuuxBot', kind: 'seo', ranges: ['198.51.100.0/24'] }] })
  expect((await site.decide(UA.chrome, '/', { headers: PAGE })).suspect).toBe(false)
  expect((await site.decide(UA.chrome, '/')).reasons).toContain('crawler-range')
})

it.each([
  ['limit', 'limit', 'limits.suspect'],
  ['challenge', 'challenge', 'suspects'],
  ['block', 'deny', 'suspects'],
  ['off', 'allow', undefined],
])('suspects: %s', async (suspects, action, rule) => {
  const site = gateOver({}, { suspects, secret: SECRET })
  expect((await visit(site, { count: 60, headers: PAGE })).at(-1)).toMatchObject({ action, rule })
  site.advance(3_600_000)
  expect(await site.outcome(UA.chrome, '/', { headers: PAGE })).toBe('allow')
})
