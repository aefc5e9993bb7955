import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { UA } from '../support/agents.js'
import { folderWith } from '../support/files.js'
import { html, redirect, startOrigin } from '../support/http.js'
import { startSite } from '../support/proxy.js'

const CLOSED = 'User-agent: *\nDisallow: /\n'
const gptbot = { agent: UA.gptbot }

describe('refusals', () => {
  test('name their rule, cannot be cached, echo nothing and spare the origin', async () => {
    const { get, origin } = await startSite({ '/robots.txt': CLOSED })
    const ai = await get('/<script>', gptbot)
    expect(ai).toMatchObject({
      status: 403,
      text: 'Access denied by AI crawler policy. See /ai.robots.txt\n',
      headers: {
        'x-robotgate-rule': 'robots.txt:2',
        'cache-control': 'no-store',
        'content-type': 'text/plain; charset=utf-8',
      },
    })
    expect((await get('/', { agent: UA.ahrefs })).text).toContain('See /robots.txt')
    expect(origin.requests).toHaveLength(0)
  })

  test('take the status and message of the config', async () => {
    const { get } = await startSite(
      { '/robots.txt': CLOSED },
      { refusal: { status: 402, message: 'Licence: café' } },
    )
    expect(await get('/', gptbot)).toMatchObject({ status: 402, text: 'Licence: café' })
  })

  test('see every User-Agent field', async () => {
    const { get } = await startSite({ '/robots.txt': CLOSED })
    expect((await get('/', { headers: { 'User-Agent': [UA.chrome, UA.gptbot] } })).status).toBe(403)
  })

  test('count an asset path that is answered with a page', async () => {
    const routes = { '/page/a.css': html('<p>'), '/real.css': 'p {}' }
    const { get } = await startSite(routes, { limits: { other: { rate: '1/h', burst: 1 } } })
    const statusOf = async (path) => (await get(path, { agent: UA.chrome, from: '198.51.100.7' })).status
    expect([
      await statusOf('/page/a.css'),
      await statusOf('/page/a.css'),
      await statusOf('/real.css'),
    ]).toEqual([200, 429, 200])
  })

  test('are only recorded in observe mode', async () => {
    const { get, finished } = await startSite({ '/robots.txt': CLOSED }, { mode: 'observe' })
    expect(await get('/', gptbot)).toMatchObject({ status: 200, text: 'page', rule: undefined })
    expect((await get('/ai.robots.txt', gptbot)).status).toBe(404)
    expect(finished[0].decision).toMatchObject({ action: 'deny', rule: 'robots.txt:2', enforced: false })
  })
})

test.each([
  ['git without Cache-Control', '/repo.git/HEAD', 'git/2.54.0'],
  [
    'git run from VS Code',
    '/repo.git/info/refs',
    'git/2.54.0 (Windows 11; win32 arm64) vscode/1.123.0 (Visual Studio Code)',
  ],
  ['a feed reader', '/feed/', UA.feed],
  [
    'Thunderbird',
    '/index.xml',
    'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Thunderbird/140.3.0',
  ],
  ['a package build', '/project/-/merge_requests/1/commits.patch', 'Python-urllib/3.12'],
  [
    "Let's Encrypt",
    '/.well-known/acme-challenge/token',
    "Mozilla/5.0 (compatible; Let's Encrypt validation server; +https://www.letsencrypt.org)",
  ],
  [
    'a CUBOT phone',
    '/',
    'Mozilla/5.0 (Linux; Android 8.0.0; CUBOT_P20) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/70.0.3538.110 Mobile Safari/537.36',
  ],
  ['no User-Agent', '/', undefined],
])('%s gets through a site that is closed to crawlers', async (_name, path, agent) => {
  const text = `${CLOSED}\nUser-agent: Code\nUser-agent: Spider\nUser-agent: Mozilla\nDisallow: /\n`
  const { get } = await startSite({ '/robots.txt': text, '/ai.robots.txt': text })
  await get('/robots.txt')
  const { status, text: body, headers } = await get(path, { agent, from: '198.51.100.7' })
  expect([status, body, headers['set-cookie']]).toEqual([200, 'page', undefined])
})

describe('the robots files', () => {
  test("are the origin's bytes as plain text, with its Cache-Control and no cookie", async () => {
    const bytes = Buffer.from(`# caf\xe9\r\n${CLOSED}`, 'latin1')
    const { get } = await startSite({
      '/robots.txt': html(bytes, { 'Set-Cookie': 'a=1', 'Cache-Control': 'max-age=5' }),
    })
    const { headers, bytes: served } = await get('/robots.txt', gptbot)
    expect(served).toEqual(bytes)
    expect(headers).toMatchObject({
      'content-type': 'text/plain; charset=utf-8',
      'cache-control': 'max-age=5',
    })
    expect(headers['set-cookie']).toBeUndefined()
    expect(await get('/robots.txt', { method: 'HEAD' })).toMatchObject({ status: 200, text: '' })
  })

  test('are written by the gate where the origin has none', async () => {
    const { get } = await startSite({ '/ai.robots.txt': html('<!doctype html><p>Home') })
    for (const path of ['/robots.txt', '/ai.robots.txt']) {
      expect(await get(path)).toMatchObject({
        status: 200,
        text: expect.stringContaining('User-agent: *'),
        headers: { 'cache-control': 'public, max-age=86400' },
      })
    }
  })

  test('are relayed whole when they pass the size limit', async () => {
    const text = `${CLOSED}#${'x'.repeat(3_000_000)}`
    const { get } = await startSite({ '/robots.txt': text })
    expect((await get('/', gptbot)).status).toBe(403)
    expect((await get('/robots.txt')).bytes).toHaveLength(text.length)
  })

  test("are fetched with the visitor's host and scheme, and none of its credentials", async () => {
    const { get, origin } = await startSite()
    const headers = {
      Host: 'Example.ORG:8443',
      'X-Forwarded-Proto': 'https',
      Cookie: 'a=1',
      Authorization: 'Basic eA==',
    }
    await get('/', { ...gptbot, headers })
    const sent = origin.fetches[0].headers
    expect(sent).toMatchObject({
      host: 'example.org',
      'x-forwarded-proto': 'https',
      'x-forwarded-for': '203.0.113.1',
    })
    expect([sent.cookie, sent.authorization]).toEqual([undefined, undefined])
  })

  test('are read when compressed unasked', async () => {
    const { get } = await startSite({ '/robots.txt': html(gzipSync(CLOSED), { 'Content-Encoding': 'gzip' }) })
    expect((await get('/robots.txt')).text).toBe(CLOSED)
  })

  test('follow a redirect only by asking the origin again', async () => {
    const elsewhere = await startOrigin({ '/moved.txt': 'User-agent: *\nAllow: /' })
    const { get } = await startSite({
      '/robots.txt': redirect(`${elsewhere.url}/moved.txt`),
      '/moved.txt': CLOSED,
    })
    expect((await get('/', gptbot)).status).toBe(403)
    expect(elsewhere.fetches).toHaveLength(0)
  })

  test.each([
    ['to itself', '/robots.txt'],
    ['to a folder on another site', 'https://cdn.example/site/robots.txt'],
    ['to a file on another site', 'https://cdn.example/robots.txt'],
  ])('relay a redirect %s, which the gate cannot follow', async (_name, location) => {
    const { get } = await startSite({
      '/robots.txt': (request, response) =>
        request.headers.host === 'cdn.example'
          ? response.writeHead(404).end()
          : redirect(location)(request, response),
      '/site/robots.txt': 404,
    })
    expect(await get('/robots.txt')).toMatchObject({ status: 301, headers: { location } })
    expect((await get('/', gptbot)).status).toBe(200)
  })

  test('can come from a folder or another server', async () => {
    const other = await startOrigin({ '/static/robots.txt': CLOSED })
    for (const robots of [
      folderWith({ 'robots.txt': CLOSED }),
      `${other.url}/static`,
      `${other.url}/static/robots.txt`,
    ]) {
      const { get, origin } = await startSite({}, { robots })
      expect((await get('/', gptbot)).rule).toBe('robots.txt:2')
      expect((await get('/robots.txt')).text).toBe(CLOSED)
      expect(origin.fetches).toHaveLength(0)
    }
  })
})
