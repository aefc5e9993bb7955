import { expect, it, vi } from 'vitest'
import { MAX_LOOKUPS } from '../../src/clients/verify/reverse-dns.js'
import { UA } from '../support/agents.js'
import { prefixes, startListServer } from '../support/list-server.js'
import { HOUR, MINUTE, startVerifier } from '../support/verifier.js'

const [LISTED, REAL, OTHER] = ['192.0.2.1', '198.51.100.7', '203.0.113.9']
const hosts = { [REAL]: 'crawl-7.googlebot.com', '2001:db8::a7': 'crawl-a7.googlebot.com' }
const GOOGLE_LIST = 'https://developers.google.com/static/crawling/ipranges/common-crawlers.json'
const IMPATIENT = { dnsTimeoutMs: 300 }

/** The catalogue's own Googlebot, with its list served from loopback. */
async function google(environment = {}, route = prefixes(LISTED)) {
  const list = await startListServer(route)
  const rig = await startVerifier({ hosts, mirrors: { [GOOGLE_LIST]: list.url }, environment })
  await rig.after(0)
  return { ...rig, googlebotAt: (address) => rig.settle(UA.googlebot, address) }
}

it.each([REAL, '2001:db8::a7'])(
  'verifies %s, which the list lacks, without making it wait',
  async (address) => {
    const { identify, dns } = await google()
    expect(identify(UA.googlebot, address)).toMatchObject({
      identity: 'unverified',
      reasons: ['range-miss', 'dns-pending'],
    })
    await vi.waitFor(() => expect(identify(UA.googlebot, address).verifiedBy).toBe('dns'), 10_000)
    expect(dns.queries).toHaveLength(2)
  },
)

it('asks nothing about listed or shared addresses, or browsers', async () => {
  const { settle, googlebotAt, dns } = await google()
  await Promise.all([googlebotAt(LISTED), googlebotAt('10.0.0.1'), settle(UA.chrome, OTHER)])
  expect(dns.queries).toEqual([])
})

it.each([
  ['no name', undefined, undefined],
  ['a name that does not exist', 'crawl-9.googlebot.com', undefined],
  ["another address's name", 'crawl-7.googlebot.com', undefined],
  ['a look-alike domain', 'crawl.notgooglebot.com', OTHER],
  ['the domain as a prefix', 'googlebot.com.example.net', OTHER],
  ["a customer's name", '9.bc.googleusercontent.com', OTHER],
  ['a proxy that anybody can use', 'google-proxy-9.google.com', OTHER],
])('accuses an address with %s', async (_case, name, resolvesTo) => {
  const { googlebotAt, dns } = await google()
  if (name) dns.reverse(OTHER, name)
  if (resolvesTo) dns.forward(name, resolvesTo)
  expect(await googlebotAt(OTHER)).toMatchObject({
    identity: 'impostor',
    reasons: ['range-miss', 'dns-miss'],
  })
})

it('matches a wildcard label', async () => {
  const { googlebotAt, dns } = await google()
  dns.reverse(OTHER, 'rate-limited-proxy-9.google.com')
  dns.forward('rate-limited-proxy-9.google.com', OTHER)
  expect((await googlebotAt(OTHER)).verifiedBy).toBe('dns')
})

it('does not accuse on DNS alone while the list is missing', async () => {
  const { googlebotAt } = await google({}, 503)
  expect(await googlebotAt(OTHER)).toMatchObject({
    identity: 'unverified',
    reasons: ['range-unavailable', 'dns-miss'],
  })
  expect((await googlebotAt(REAL)).identity).toBe('verified')
})

it.each([
  ['YandexBot/3.0', 'impostor'],
  ['Baiduspider/2.0', 'unverified'],
  ['PetalBot', 'unverified'],
  ['SemrushBot/7', 'unverified'],
  ['Bytespider', 'unverified'],
  [UA.preview, 'unverified'],
])('%s from a nameless address is %s', async (userAgent, identity) => {
  const { settle } = await google()
  expect((await settle(userAgent, OTHER)).identity).toBe(identity)
})

const FAULTS = ['silent', 'garbage', 'servfail', 'refused', 'empty']

it.each(['fault', 'forwardFault'].flatMap((stage) => FAULTS.map((fault) => [stage, fault])))(
  'takes a %s of %s for no answer, and asks again later',
  async (stage, fault) => {
    const { googlebotAt, dns, clock } = await google(IMPATIENT)
    dns[stage] = fault
    expect(await googlebotAt(REAL)).toMatchObject({
      identity: 'unverified',
      reasons: ['range-miss', 'dns-failed'],
    })
    dns[stage] = undefined
    clock.now += MINUTE
    expect((await googlebotAt(REAL)).identity).toBe('verified')
  },
)

it('keeps a match, but no miss, through an outage', async () => {
  const { googlebotAt, dns, clock } = await google(IMPATIENT)
  await Promise.all([REAL, OTHER].map(googlebotAt))
  dns.stop()
  clock.now += 7 * HOUR
  expect(await Promise.all([REAL, OTHER].map(googlebotAt))).toMatchObject([
    { identity: 'verified' },
    { identity: 'unverified' },
  ])
})

it('drops a match that DNS withdraws', async () => {
  const { googlebotAt, dns, clock } = await google()
  await googlebotAt(REAL)
  dns.records.clear()
  clock.now += 7 * HOUR
  expect((await googlebotAt(REAL)).identity).toBe('impostor')
})

it('remembers answers over a reload', async () => {
  const { googlebotAt, identify, configure } = await google()
  await googlebotAt(REAL)
  configure()
  expect(identify(UA.googlebot, REAL).verifiedBy).toBe('dns')
})

it('bounds the look-ups under way, and accuses none that it skipped', async () => {
  const { googlebotAt, dns } = await google()
  const found = await Promise.all(Array.from({ length: 200 }, (_, n) => googlebotAt(`203.0.113.${n}`)))
  expect(found.filter(({ identity }) => identity === 'impostor')).toHaveLength(MAX_LOOKUPS)
  expect(new Set(dns.queries).size).toBeLessThanOrEqual(2 * MAX_LOOKUPS)
})
