import { expect, it, onTestFinished, vi } from 'vitest'
import { Verifier } from '../../src/clients/verify/verifier.js'
import { UA } from '../support/agents.js'
import { startDnsServer } from '../support/dns-server.js'
import { folderWith } from '../support/files.js'
import { loopbackFetch, prefixes, startListServer } from '../support/list-server.js'
import { startSite } from '../support/proxy.js'
import { startSigner } from '../support/signer.js'

const REAL = '198.51.100.7'
const FAKE = '203.0.113.7'
const QUUX = { name: 'QuuxBot', operator: 'Quux' }

/** A gate that verifies, against servers on loopback only. */
async function verifying(robots, options, hosts = {}) {
  const dns = await startDnsServer(hosts)
  const verifier = new Verifier({ fetch: loopbackFetch() })
  onTestFinished(() => verifier.close())
  const settings = { offline: false, dns: [dns.address], stateDir: folderWith(), ...options }
  const site = await startSite({ '/robots.txt': robots }, settings, { verifier, clock: () => 0 })
  await verifier.refresh()
  const quux = (path, from, headers) => site.get(path, { agent: UA.unlisted, from, headers })
  return { ...site, quux, told: () => site.origin.requests.at(-1).headers }
}

it('refuses an impostor once DNS has answered', async () => {
  const agents = [{ ...QUUX, kind: 'search', dns: ['quux.example'] }]
  const { quux, told } = await verifying('', { agents, limits: 'off' }, { [REAL]: 'crawl.quux.example' })
  expect((await quux('/', FAKE)).status).toBe(200)
  await vi.waitFor(async () => {
    expect(await quux('/', FAKE)).toMatchObject({ status: 403, rule: 'impostor' })
    await quux('/', REAL)
    expect(told()['x-robotgate-identity']).toBe('verified')
  }, 10_000)
})

it('lets a verified search engine police itself, on a budget of its own', async () => {
  const { url } = await startListServer(prefixes(`${REAL}/32`))
  const { quux } = await verifying('User-agent: *\nDisallow: /private\n', {
    agents: [{ ...QUUX, kind: 'search', ranges: [url] }],
    limits: { agents: { QuuxBot: '1/h' } },
  })
  expect((await quux('/private', '10.0.0.1')).rule).toBe('robots.txt:2')
  for (const status of [200, 200, 429]) expect((await quux('/', '10.0.0.1')).status).toBe(status)
  expect((await quux('/private', REAL)).status).toBe(200)
})

it('opens a grant only to its verified operator', async () => {
  const { quux } = await verifying('', {
    preset: 'no-ai',
    agents: [{ ...QUUX, kind: 'ai-training', ranges: [`${REAL}/32`] }],
    grants: [{ operator: 'Quux', paths: ['/licensed/'] }],
  })
  expect((await quux('/licensed/a', REAL)).status).toBe(200)
  expect((await quux('/other', REAL)).rule).toBe('preset:no-ai')
  expect((await quux('/licensed/a', '10.0.0.1')).rule).toBe('preset:no-ai')
})

it('refuses and publishes the names of a block list', async () => {
  const { url } = await startListServer('QuuxBot\nChrome')
  const { quux, get } = await verifying('', { block: { lists: [url] } })
  expect((await quux('/', FAKE)).rule).toBe('block.lists')
  expect((await get('/', { agent: UA.chrome })).status).toBe(200)
  expect((await get('/robots.txt')).text).toContain('User-agent: QuuxBot')
})

it('names a signed request with plain Chrome’s User-Agent', async () => {
  const { agent, sign } = await startSigner()
  const agents = [{ name: 'QuuxCloud', kind: 'ai-agent', signatureAgent: [agent] }]
  const { get, url, told } = await verifying('', { agents })
  await get('/', { agent: UA.chrome, from: FAKE, headers: await sign(`${url}/`) })
  expect(told()).toMatchObject({ 'x-robotgate-name': 'QuuxCloud', 'x-robotgate-identity': 'verified' })
})
