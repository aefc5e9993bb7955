import { readdirSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, vi } from 'vitest'
import { parseAddress } from '../../src/clients/address.js'
import { AddressResolver } from '../../src/clients/client-address.js'
import { RANGE_LIST } from '../../src/clients/lists/range-list.js'
import { agentSchema, isRangeFile } from '../../src/config/agent.js'
import { UA } from '../support/agents.js'
import { fileWith, folderWith } from '../support/files.js'
import { redirect } from '../support/http.js'
import { FAULTS, prefixes, startListServer } from '../support/list-server.js'
import { HOUR, MINUTE, startVerifier } from '../support/verifier.js'

const [REAL, OTHER] = ['198.51.100.7', '203.0.113.9']
const LIST = prefixes('198.51.100.0/24', '2001:db8:1::/48')
const gptbot = (...ranges) => [{ name: 'GPTBot', kind: 'ai-training', ranges }]

async function withList(route = LIST, options = {}) {
  const server = await startListServer(route)
  const agents = gptbot(server.url)
  const rig = await startVerifier({ agents, ...options })
  return { ...rig, server, agents, identityAt: (address) => rig.identify(UA.gptbot, address).identity }
}

describe('ranges written in the config', () => {
  it.each([
    [REAL, {}, { identity: 'verified', verifiedBy: 'range' }],
    [`::ffff:${REAL}`, {}, { identity: 'verified' }],
    [OTHER, {}, { identity: 'impostor', reasons: ['range-miss'] }],
    [OTHER, { 'x-forwarded-for': REAL }, { identity: 'unverified', reasons: ['range-miss', 'relayed'] }],
    ['192.168.0.2', {}, { identity: 'unverified', reasons: ['range-miss', 'shared-address'] }],
    ['104.16.0.1', {}, { identity: 'unverified' }],
    ['10.0.0.2', {}, { identity: 'verified' }],
    ['10.0.0.2', { 'x-forwarded-for': OTHER }, { identity: 'unverified' }],
  ])('judge %s with %j', async (address, headers, expected) => {
    const { identify, clock } = await startVerifier({
      agents: gptbot('198.51.100.0/24', '10.0.0.0/8'),
      offline: true,
    })
    clock.now += 1000 * HOUR
    expect(identify(UA.gptbot, address, headers)).toMatchObject(expected)
  })

  it.each([{ kind: 'ai-assistant' }, { kind: 'ai-agent' }, { kind: 'seo', exhaustive: false }])(
    'verify %j but never accuse it',
    async (fields) => {
      const { identify } = await startVerifier({ agents: [{ name: 'QuuxBot', ranges: REAL, ...fields }] })
      expect([REAL, OTHER].map((address) => identify(UA.unlisted, address).identity)).toEqual([
        'verified',
        'unverified',
      ])
    },
  )

  it('accuse offline only when the DNS check is switched off too', async () => {
    const entry = { name: 'Googlebot', kind: 'search', ranges: [REAL] }
    const { settle, configure, dns } = await startVerifier({ agents: [entry], offline: true })
    expect(await settle(UA.googlebot, OTHER)).toMatchObject({
      identity: 'unverified',
      reasons: ['range-miss', 'dns-offline'],
    })
    configure({ agents: [{ ...entry, dns: [] }], offline: true })
    expect((await settle(UA.googlebot, OTHER)).identity).toBe('impostor')
    expect(dns.queries).toEqual([])
  })
})

describe('a fetched list', () => {
  it('says nothing until it arrives, and is fetched only once started', async () => {
    const { verifier, server, identityAt } = await withList()
    expect([REAL, OTHER].map(identityAt)).toEqual(['unverified', 'unverified'])
    expect(server.requests).toEqual([])
    verifier.start()
    await vi.waitFor(() => expect(identityAt('2001:db8:1::5')).toBe('verified'), 10_000)
    expect(identityAt(OTHER)).toBe('impostor')
  })

  it('is fetched daily', async () => {
    const { server, after, identityAt } = await withList()
    await after(0)
    server.serve(prefixes(OTHER))
    await after(20 * HOUR)
    expect(server.requests).toHaveLength(1)
    await after(4 * HOUR)
    expect([REAL, OTHER].map(identityAt)).toEqual(['impostor', 'verified'])
  })

  it('is fetched early, at most hourly, when a claimant is not on it', async () => {
    const { server, settle, clock } = await withList()
    await settle(UA.gptbot, REAL)
    server.serve(prefixes(REAL, OTHER))
    expect((await settle(UA.gptbot, OTHER)).identity).toBe('impostor')
    clock.now += HOUR
    expect((await settle(UA.gptbot, OTHER)).identity).toBe('verified')
    expect(server.requests).toHaveLength(2)
  })

  const BAD_LISTS = {
    ...FAULTS,
    'the whole internet': prefixes('0.0.0.0/0'),
    'wide in sum': prefixes('11.0.0.0/10', '12.0.0.0/10', '13.0.0.0/10'),
    'wide in IPv6': prefixes('2000::/3'),
    'IPv4 in disguise': prefixes('::/64'),
    'partly corrupt': prefixes('192.0.2.0/24', '198.51.100/24'),
  }

  it.each(Object.keys(BAD_LISTS))(
    'is not replaced by one that is %s, and stops accusing when stale',
    async (fault) => {
      const { server, after, identityAt, statusOf } = await withList(LIST, {
        environment: { fetchTimeoutMs: 1500 },
      })
      await after(0)
      server.serve(BAD_LISTS[fault])
      await after(49 * HOUR)
      expect([REAL, OTHER].map(identityAt)).toEqual(['verified', 'unverified'])
      expect(statusOf(server.url)).toMatchObject({ entries: 2, fresh: false, error: expect.any(String) })
    },
  )

  it('is retried soon after a failure, which is reported once', async () => {
    const { server, after, identityAt, warnings } = await withList(500)
    await after(0)
    await after(2 * MINUTE)
    expect(warnings).toEqual([expect.stringContaining(`${server.url} (status 500)`)])
    server.serve(LIST)
    await after(4 * MINUTE)
    expect(identityAt(REAL)).toBe('verified')
  })

  it('may lose most of its entries only when the old copy is stale', async () => {
    const { server, after, statusOf } = await withList(
      prefixes(...Array.from({ length: 40 }, (_, n) => `192.0.2.${n}`)),
    )
    await after(0)
    server.serve(LIST)
    await after(24 * HOUR)
    expect(statusOf(server.url)).toMatchObject({ entries: 40, error: 'shrank from 40 entries to 2' })
    await after(24 * HOUR)
    expect(statusOf(server.url).entries).toBe(2)
  })

  it('follows a redirect', async () => {
    const { url } = await startListServer(LIST)
    const { settle } = await withList(redirect(url))
    expect((await settle(UA.gptbot, REAL)).identity).toBe('verified')
  })

  it('survives a reload, but is not used offline', async () => {
    const { server, agents, after, configure, identityAt } = await withList()
    await after(0)
    configure({ agents })
    expect(identityAt(REAL)).toBe('verified')
    configure({ agents, offline: true })
    await after(25 * HOUR)
    expect([REAL, OTHER].map(identityAt)).toEqual(['unverified', 'unverified'])
    expect(server.requests).toHaveLength(1)
  })

  it('is given up on close', async () => {
    const { verifier, server, warnings } = await withList(FAULTS.silent, {
      environment: { fetchTimeoutMs: HOUR },
    })
    const refreshing = verifier.refresh()
    await vi.waitFor(() => expect(server.requests).toHaveLength(1), 10_000)
    verifier.close()
    await refreshing
    expect(warnings).toEqual([])
  })
})

describe('the cache folder', () => {
  it('serves the next start, with the age of its copy', async () => {
    const stateDir = folderWith()
    const { server, agents, after } = await withList(LIST, { stateDir })
    await after(0)
    const next = await startVerifier({ agents, stateDir })
    expect(next.identify(UA.gptbot, OTHER).identity).toBe('impostor')
    await next.after(0)
    expect(server.requests).toHaveLength(1)
    const late = await startVerifier({ agents, stateDir, environment: { now: () => Date.now() + 49 * HOUR } })
    expect(late.identify(UA.gptbot, OTHER).reasons).toEqual(['range-stale'])
  })

  it('may be damaged', async () => {
    const stateDir = folderWith()
    const { agents, after } = await withList(LIST, { stateDir })
    await after(0)
    const [file] = readdirSync(join(stateDir, 'lists'))
    writeFileSync(join(stateDir, 'lists', file), '{"text": "198.5')
    const { settle } = await startVerifier({ agents, stateDir })
    expect((await settle(UA.gptbot, REAL)).identity).toBe('verified')
  })

  it('may be unwritable', async () => {
    const { server, after, statusOf } = await withList(LIST, { stateDir: fileWith('not-a-folder', '') })
    await after(0)
    expect(statusOf(server.url)).toMatchObject({ fresh: true, error: undefined })
  })
})

it('a file loads offline, is read again when it changes, and ages from its last change', async () => {
  const file = fileWith('ranges.txt', `\uFEFF# ours\r\n${REAL}\r\n`)
  const { identify, after } = await startVerifier({ agents: gptbot(file), offline: true })
  expect(identify(UA.gptbot, OTHER).identity).toBe('impostor')
  writeFileSync(file, OTHER)
  utimesSync(file, new Date(0), new Date(0))
  await after(MINUTE)
  expect([REAL, OTHER].map((address) => identify(UA.gptbot, address).identity)).toEqual([
    'unverified',
    'verified',
  ])
})

const SAIL = `
[[prefix_sets]]
name = "a"
ipv4_prefixes = ["192.0.2.1"]
[[prefix_sets]]
name = "b"
ipv4_prefixes = ["192.0.2.2"]
[[services]]
name = "Wanted"
prefix_sets = ["a"]
[[services]]
name = "Other"
prefix_sets = ["b"]`

it.each([
  ['a bare array', '["192.0.2.1"]'],
  ["Ahrefs' JSON", '{"ips": [{"ip_address": "192.0.2.1"}]}'],
  ["Fastly's JSON", '{"addresses": ["192.0.2.1"], "ipv6_addresses": []}'],
  ['a geofeed', '# ip_prefix,country\n192.0.2.1,US,US-CA,Menlo Park,\n'],
  ['SAIL', SAIL],
  [
    "Amazon's page",
    '<p>{x}</p><code>a</code><pre><code class="container">{&quot;prefixes&quot;:<br>[{"ip_prefix": "192.0.2.1"}]}</code></pre>',
  ],
])('reads %s', (_format, text) => {
  expect(RANGE_LIST.read(text, 'https://example.com/list#Wanted').cidrs).toEqual(['192.0.2.1'])
})

it('names the operator of a fresh, crawler-only range', async () => {
  const { url, serve } = await startListServer(prefixes('192.0.2.0/25'))
  const agents = [
    ...gptbot(url),
    { name: 'WideBot', kind: 'seo', ranges: ['192.0.2.0/24', '192.0.2.64/32'] },
    { name: 'CloudBrowser', kind: 'ai-agent', ranges: [REAL] },
    { name: 'CompanyBot', kind: 'seo', ranges: [OTHER], exhaustive: false },
  ]
  const { verifier, after, configure } = await startVerifier({ agents })
  const operatorAt = (address) => verifier.crawlerAt(parseAddress(address))
  await after(0)
  expect(['192.0.2.200', REAL, OTHER].map(operatorAt)).toEqual(['WideBot', undefined, undefined])
  configure({ agents: gptbot(url) })
  expect(operatorAt('192.0.2.1')).toBe('OpenAI')
  serve(500)
  await after(49 * HOUR)
  expect(operatorAt('192.0.2.1')).toBeUndefined()
})

it("a CDN's ranges reach existing resolvers once all its lists have arrived", async () => {
  const [v4, v6] = [await startListServer('203.0.113.0/24'), await startListServer(500)]
  const mirrors = { 'https://www.cloudflare.com/ips-v4': v4.url, 'https://www.cloudflare.com/ips-v6': v6.url }
  const { verifier, after } = await startVerifier({ mirrors })
  const [trusting, wary] = [['cloudflare'], []].map(
    (trust) => new AddressResolver(trust, undefined, verifier.networks),
  )
  const clientBehind = (peer) => trusting.resolve(peer, { 'x-forwarded-for': REAL }).address.text
  await after(0)
  expect([OTHER, '104.16.0.1'].map(clientBehind)).toEqual([OTHER, REAL])
  v6.serve('2001:db8::/32')
  await after(HOUR)
  expect([OTHER, '104.16.0.1'].map(clientBehind)).toEqual([REAL, '104.16.0.1'])
  expect(wary.resolve(OTHER, {}).hiddenBy).toBe('cloudflare')
})

it.each([
  [{ 'x-forwarded-for': OTHER }, false],
  [{ 'x-forwarded-for': `${OTHER}, 127.0.0.2` }, false],
  [{ 'x-forwarded-for': `${REAL}, ${OTHER}` }, true],
  [{ 'x-forwarded-for': `unknown, ${OTHER}` }, true],
  [{ 'x-client': OTHER, 'x-forwarded-for': `${OTHER}, 104.16.0.1` }, false],
  [{ 'x-client': OTHER, 'x-forwarded-for': `${REAL}, ${OTHER}` }, true],
])('behind a trusted proxy, %j is relayed: %s', (headers, relayed) => {
  const from = new AddressResolver(['loopback'], 'X-Client').resolve('127.0.0.1', headers)
  expect(from).toMatchObject({ address: { text: OTHER }, relayed })
})

describe('an entry', () => {
  const read = (fields) => agentSchema.safeParse({ name: 'QuuxBot', kind: 'SEO', ...fields })

  it('takes tolerant forms', () => {
    const fields = {
      ranges: `${REAL}, ./a.json`,
      dns: '*.Example.com., .example.net',
      signatureAgent: 'example.com',
      exhaustive: 'no',
    }
    expect(read(fields).data).toEqual({
      name: 'QuuxBot',
      kind: 'seo',
      ranges: [REAL, './a.json'],
      dns: ['example.com', 'example.net'],
      signatureAgent: ['https://example.com'],
      exhaustive: false,
    })
  })

  it.each([
    [{ ranges: ['198.51.100.0/33'] }, 'is not an address'],
    [{ ranges: ['198.51.100.*'] }, 'is not an address'],
    [{ ranges: ['ftp://example.com/a'] }, 'is not an address'],
    [{ ranges: ['https://me:secret@example.com/a'] }, 'user name or password'],
    [{ dns: ['com'] }, 'is not a domain'],
    [{ signatureAgent: ['http://example.com'] }, 'is not an https URL'],
    [{ signatureAgent: ['http://127.0.0.1.example.com'] }, 'is not an https URL'],
  ])('rejects %j', (fields, message) => {
    expect(read(fields).error.issues[0].message).toContain(message)
  })

  it('tells files from ranges and URLs', () => {
    const items = ['a.json', '2026.txt', 'C:\\a.txt', REAL, '2001:db8::/32', 'https://example.com/a']
    expect(items.filter(isRangeFile)).toEqual(items.slice(0, 3))
  })
})
