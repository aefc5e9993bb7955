import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { KEY_LIST, thumbprintOf } from '../../src/clients/lists/key-list.js'
import { RANGE_LIST } from '../../src/clients/lists/range-list.js'
import { SIGNATURE_RULES } from '../../src/clients/verify/signatures.js'
import { UA } from '../support/agents.js'
import { startListServer } from '../support/list-server.js'
import { dataPath, readJsonLines } from '../support/shared-data.js'
import { DIRECTORY_PATH, keySet } from '../support/signer.js'
import { startVerifier } from '../support/verifier.js'

const text = (...parts) => readFileSync(dataPath(...parts), 'utf8')
const json = (...parts) => JSON.parse(text(...parts))

describe('published ranges', () => {
  it.each([
    'ahrefs-crawler-ips-excerpt.json',
    'amazonbot-excerpt.html',
    'amzn-searchbot-excerpt.html',
    'anthropic-sail.toml',
    'bingbot.json',
    'cloudflare-ips-v4.txt',
    'cloudflare-ips-v6.txt',
    'fastly-public-ip-list.json',
    'google-common-crawlers.json',
    'google-special-crawlers.json',
    'google-user-triggered-agents.json',
    'google-user-triggered-fetchers.json',
    'kimi-user.json',
  ])('%s is read whole', (file) => {
    const sample = text('ip-ranges', file)
    const written = sample.match(/(?:\d+\.){3}\d+(?:\/\d+)?|[\da-f:]+::[\da-f]*\/\d+/g)
    expect(RANGE_LIST.read(sample, 'https://claude.com/.well-known/sail#Claude-Agent').cidrs).toEqual(written)
  })

  it("no operator's list is too wide to be believed", () => {
    for (const [name, { ipv4, ipv6 }] of Object.entries(
      json('ip-ranges', 'ipverse-crawlers-2026-08-21.json').services,
    )) {
      expect(() => RANGE_LIST.read([...ipv4, ...ipv6].join('\n'), name), name).not.toThrow()
    }
  })
})

describe('Web Bot Auth', () => {
  const vectors = [
    ...json('web-bot-auth', 'web_bot_auth_architecture_v1.json'),
    ...json('web-bot-auth', 'web_bot_auth_architecture_v2.json'),
    json('web-bot-auth', 'wg_draft_01_ed25519.json'),
  ]
  const LENIENT = { maxLifetimeSeconds: Infinity, refusedKeys: [] }

  async function check(vector, signatureRules) {
    const directory = await startListServer(keySet(vector.key))
    const { settle } = await startVerifier({
      agents: [{ name: 'Signer', kind: 'ai-agent', signatureAgent: 'https://signature-agent.test' }],
      mirrors: { [`https://signature-agent.test${DIRECTORY_PATH}`]: directory.url },
      environment: { now: () => 1735689660_000, signatureRules },
    })
    const { signature, signature_input: input, signature_agent: agent } = vector
    const found = await settle(UA.chrome, '203.0.113.9', {
      signature,
      'signature-input': input,
      'signature-agent': agent,
    })
    return found.verifiedBy ?? found.reasons[0]
  }

  it.each(vectors.filter((vector) => vector.signature_agent))(
    'vector %# verifies, but not with its test key refused',
    async (vector) => {
      expect(await check(vector, LENIENT)).toBe('signature')
      expect(await check(vector, { ...SIGNATURE_RULES, maxLifetimeSeconds: Infinity })).toBe(
        'signature-test-key',
      )
    },
  )

  it.each(vectors.filter((vector) => !vector.signature_agent))(
    'vector %# without Signature-Agent names nobody',
    async (vector) => {
      expect(await check(vector, LENIENT)).toBe('signature-incomplete')
    },
  )

  it('computes thumbprints', () => {
    for (const { jwk, sha256 } of json('web-bot-auth', 'jwk_thumbprint_vectors.json')) {
      const key = JSON.parse(jwk)
      if (key.kty !== 'RSA' && key.kty !== 'OKP') continue
      expect(Buffer.from(thumbprintOf(key), 'base64url').toString('hex')).toBe(sha256)
    }
  })

  it("reads ChatGPT's directory", () => {
    const [key] = KEY_LIST.read(text('web-bot-auth', 'chatgpt-directory-2026-11-20.json'), '').byId.values()
    expect(key).toMatchObject({
      thumbprint: 'ArwjqcCqtA5oxEWkzXGC-To_0A9whHmajCHtfe8I9aY',
      notAfter: 1795765682,
    })
  })
})

it('the ai.robots.txt list refuses AI crawlers and no person', async () => {
  const { listing, warnings } = await startVerifier({
    blockLists: [dataPath('lists', 'robots.json')],
    offline: true,
  })
  expect(warnings).toEqual([
    expect.stringContaining('refuse Applebot, Code, facebookexternalhit, OpenAI, PetalBot,'),
  ])
  expect([UA.gptbot, UA.claudebot, UA.assistant].filter(listing)).toHaveLength(3)
  // The set counts Lightpanda, a headless browser for automation, among people's browsers.
  const refused = readJsonLines('ua-humans.jsonl').filter(({ ua }) => listing(ua))
  expect(refused.map(({ ua }) => ua)).toEqual(['Lightpanda/1.0'])
})
