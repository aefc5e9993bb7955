import { sign } from 'node:crypto'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { thumbprintOf } from '../../src/clients/lists/key-list.js'
import { UA } from '../support/agents.js'
import { redirect } from '../support/http.js'
import { FAULTS, startListServer } from '../support/list-server.js'
import { DIRECTORY_PATH, keySet, newKey, startSigner } from '../support/signer.js'
import { HOUR, MINUTE, startVerifier } from '../support/verifier.js'

const PAGE = 'https://example.com/'
const FROM = '203.0.113.9'
const VERIFIED = {
  client: { name: 'CloudBrowser', kind: 'ai-agent' },
  identity: 'verified',
  verifiedBy: 'signature',
}
const failed = (fault) => ({
  client: { kind: 'browser' },
  identity: 'unverified',
  reasons: [`signature-${fault}`],
})

async function withSigner(options = {}) {
  const signer = await startSigner()
  const agents = [
    { name: 'CloudBrowser', kind: 'ai-agent', operator: 'Quux', signatureAgent: signer.agent },
    { name: 'QuuxBot', kind: 'ai-training', operator: 'Quux', ranges: '192.0.2.0/24' },
  ]
  const rig = await startVerifier({ agents, ...options })
  return { ...rig, signer, chrome: (headers, target) => rig.settle(UA.chrome, FROM, headers, target) }
}

/** Signs a base that is spelt out, for the forms that the package cannot write. */
function signLines({ privateKey, jwk }, lines, keyId = thumbprintOf(jwk)) {
  const now = Math.floor(Date.now() / 1000)
  const components = lines.map((line) => line.split(': ')[0]).join(' ')
  const input = `(${components});created=${now};expires=${now + 600};keyid="${keyId}";tag="web-bot-auth"`
  const base = [...lines, `"@signature-params": ${input}`].join('\n')
  return {
    'signature-input': `g=${input}`,
    signature: `g=:${sign(null, Buffer.from(base), privateKey).toString('base64')}:`,
  }
}

describe('a request signed by the web-bot-auth package', () => {
  it('names a client that sends a plain browser string', async () => {
    const { signer, chrome } = await withSigner()
    expect(await chrome(await signer.sign(PAGE))).toMatchObject(VERIFIED)
  })

  it("verifies the operator's own client, and replaces any other claim", async () => {
    const { signer, settle } = await withSigner()
    const headers = await signer.sign(PAGE)
    expect(await settle(UA.unlisted, FROM, headers)).toMatchObject({
      ...VERIFIED,
      client: { name: 'QuuxBot' },
    })
    expect(await settle(UA.gptbot, FROM, headers)).toMatchObject(VERIFIED)
  })

  it.each([
    ['https://other.example/', {}, 'invalid'],
    [PAGE, { created: Date.now() - 2 * HOUR }, 'expired'],
    [PAGE, { created: Date.now() + HOUR }, 'not-yet-valid'],
    [PAGE, { lifetimeMs: 25 * HOUR }, 'too-long-lived'],
    [PAGE, { components: ['@method', 'signature-agent'] }, 'incomplete'],
    [PAGE, { key: newKey() }, 'key-unavailable'],
    [`${PAGE}other`, { components: ['@authority', '@path', 'signature-agent'] }, 'invalid'],
  ])('fails for %s (case %#)', async (url, options, fault) => {
    const { signer, chrome } = await withSigner()
    expect(await chrome(await signer.sign(url, options))).toMatchObject(failed(fault))
  })

  it.each(['https', 'http'])('may cover an %s target URI', async (scheme) => {
    const { signer, chrome } = await withSigner()
    const headers = await signer.sign(`${scheme}://example.com/a?b=c`, {
      components: ['@target-uri', '@method', 'signature-agent'],
    })
    expect(await chrome(headers, '/a?b=c')).toMatchObject(VERIFIED)
  })

  it('never makes the gate fetch a directory that it was not given', async () => {
    const { chrome } = await withSigner()
    const stranger = await startSigner()
    expect(await chrome(await stranger.sign(PAGE))).toMatchObject(failed('unknown-signer'))
    expect(stranger.directory.requests).toEqual([])
  })

  it("leaves a doubt when it is the operator's and cannot be checked, but not when forged", async () => {
    const { signer, settle } = await withSigner()
    const identityWith = async (...how) =>
      (await settle(UA.unlisted, FROM, await signer.sign(...how))).identity
    expect(await identityWith(PAGE, { key: newKey() })).toBe('unverified')
    expect(await identityWith('https://other.example/')).toBe('impostor')
  })
})

describe('Signature-Agent as a dictionary', () => {
  it.each([
    ['', ''],
    ['/', ';type=directory'],
    [DIRECTORY_PATH, ';type=jwks_uri'],
    [`${DIRECTORY_PATH}?v=1`, ''],
  ])('verifies with path "%s" and parameters "%s"', async (path, parameters) => {
    const { signer, chrome } = await withSigner()
    const member = `"${signer.agent}${path}"${parameters}`
    const signed = signLines(signer.key, [
      '"@authority": example.com',
      '"@query-param";name="q": a%20b',
      `"signature-agent";key="g": ${member}`,
    ])
    const headers = {
      ...signed,
      host: 'EXAMPLE.com:443',
      'signature-agent': `x="https://x.example", g=${member}`,
    }
    expect(await chrome(headers, '/?q=a+b')).toMatchObject(VERIFIED)
  })

  it('counts only the member that is covered', async () => {
    const { signer, chrome } = await withSigner()
    const header = { 'signature-agent': `x="https://x.example", g="${signer.agent}"` }
    const covering = (...lines) =>
      chrome({ ...header, ...signLines(signer.key, ['"@authority": example.com', ...lines]) })
    expect(await covering()).toMatchObject(failed('incomplete'))
    expect(await covering('"signature-agent";key="x": "https://x.example"')).toMatchObject(
      failed('unknown-signer'),
    )
  })

  it('finds a key by its short kid, in the second of two signatures', async () => {
    const { signer, chrome } = await withSigner()
    signer.directory.serve(keySet({ kty: 'oct', k: 'AA' }, { ...signer.key.jwk, kid: 'abc123' }))
    const first = await signer.sign('https://other.example/')
    const second = signLines(
      signer.key,
      ['"@authority": example.com', `"signature-agent";key="g": "${signer.agent}"`],
      'abc123',
    )
    const both = Object.fromEntries(
      Object.keys(second).map((name) => [name, `${first[name]}, ${second[name]}`]),
    )
    expect(await chrome({ ...both, 'signature-agent': `g="${signer.agent}"` })).toMatchObject(VERIFIED)
  })
})

describe('a key directory', () => {
  it.each(Object.keys(FAULTS))('that is %s keeps its keys', async (fault) => {
    const { signer, chrome, clock } = await withSigner({ environment: { fetchTimeoutMs: 1500 } })
    const headers = await signer.sign(PAGE, { lifetimeMs: 3 * HOUR })
    await chrome(headers)
    signer.directory.serve(FAULTS[fault])
    clock.now += 2 * HOUR
    expect(await chrome(headers)).toMatchObject(VERIFIED)
    expect(signer.directory.requests).toHaveLength(2)
  })

  it('is fetched again for an unknown key, at most every five minutes, and then replaces the old keys', async () => {
    const { signer, chrome, clock } = await withSigner()
    const key = newKey()
    const [before, after] = [await signer.sign(PAGE), await signer.sign(PAGE, { key })]
    await chrome(before)
    signer.directory.serve(keySet(key.jwk))
    expect(await chrome(after)).toMatchObject(failed('key-unavailable'))
    clock.now += 5 * MINUTE
    expect(await chrome(after)).toMatchObject(VERIFIED)
    expect(await chrome(before)).toMatchObject(failed('key-unavailable'))
  })

  it.each([{ exp: 1735689600 }, { nbf: 4889289600 }, { use: 'enc' }])(
    'does not lend a key with %j',
    async (fields) => {
      const { signer, chrome } = await withSigner()
      signer.directory.serve(keySet({ ...signer.key.jwk, ...fields }))
      expect(await chrome(await signer.sign(PAGE))).toMatchObject(failed('key-unavailable'))
    },
  )

  it('may not redirect', async () => {
    const { signer, chrome } = await withSigner()
    const elsewhere = await startListServer(keySet(signer.key.jwk))
    signer.directory.serve(redirect(elsewhere.url))
    expect(await chrome(await signer.sign(PAGE))).toMatchObject(failed('key-unavailable'))
  })

  it('is not fetched offline', async () => {
    const { signer, chrome } = await withSigner({ offline: true })
    expect(await chrome(await signer.sign(PAGE))).toMatchObject(failed('key-unavailable'))
    expect(signer.directory.requests).toEqual([])
  })
})

it('checks only so many forgeries, and still checks a known signer', async () => {
  const { signer, chrome, identify } = await withSigner()
  const [good, forged] = [await signer.sign(PAGE), await signer.sign('https://other.example/')]
  await chrome(good)
  const checkedOf = (addressOf) =>
    Array.from({ length: 1000 }, (_, n) => identify(UA.chrome, addressOf(n), forged)).filter(
      ({ reasons }) => reasons[0] === 'signature-invalid',
    ).length
  expect(checkedOf(() => '198.51.100.1')).toBe(20)
  expect(checkedOf((n) => `2001:db8:${n}::1`)).toBeLessThanOrEqual(180)
  expect(await chrome(good)).toMatchObject(VERIFIED)
})

it('takes any damage to the signature fields calmly', async () => {
  const { signer, chrome, identify } = await withSigner()
  const headers = await signer.sign(PAGE)
  await chrome(headers)
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(headers)), fc.nat(250), fc.string(), (name, at, junk) => {
      const damaged = headers[name].slice(0, at % (headers[name].length - 1)) + junk
      fc.pre(damaged.trim() !== headers[name] && !damaged.startsWith(headers[name].slice(0, -3)))
      expect(identify(UA.chrome, FROM, { ...headers, [name]: damaged }).identity).toBe('unverified')
    }),
    { numRuns: 500 },
  )
})
