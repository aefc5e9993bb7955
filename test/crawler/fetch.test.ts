import { execFileSync } from 'node:child_process'
import { text } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { createFetch, fetch, IdentityError, RefusedError, termsOf } from '../../src/crawler/index.js'
import { UA } from '../support/agents.js'
import { ROOT } from '../support/cli.js'
import { html, redirect, startOrigin } from '../support/http.js'

const crawler = (options = {}) => createFetch({ userAgent: UA.unlisted, gapMs: 0, ...options })
const paths = ({ requests }) => requests.map(({ url }) => url)
const pages = (origin) => paths(origin).filter((path) => !/\.(?:txt|json)$/.test(path))
const outcome = (promise) =>
  promise.then(
    (response) => response.status,
    (error) => (error instanceof RefusedError ? `${error.code} ${error.rule}` : Promise.reject(error)),
  )
const answering = (status, headers) => (_request, response) => response.writeHead(status, headers).end()
const inTurn =
  (...handlers) =>
  (request, response) =>
    (handlers.length > 1 ? handlers.shift() : handlers[0])(request, response)

describe('identity', () => {
  test.each([
    [undefined, /required/],
    [UA.chrome, /browser/],
    ['Bot\n1', /ASCII/],
  ])('%j is refused', (userAgent, message) => {
    expect(() => createFetch({ userAgent })).toThrow(message)
  })

  test('so are a kind that is no crawler and a negative gap', () => {
    expect(() => crawler({ kind: 'browser' })).toThrow(IdentityError)
    expect(() => crawler({ gapMs: -1 })).toThrow(/gapMs/)
  })

  test('the ready fetch takes it from each request, and sends it for the files too', async () => {
    const origin = await startOrigin()
    await expect(fetch(origin.url)).rejects.toThrow(IdentityError)
    await fetch(new Request(origin.url, { headers: { 'User-Agent': UA.unlisted } }))
    expect(paths(origin).sort()).toEqual(['/', '/ai.robots.txt', '/robots-ai.txt', '/robots.txt'])
    expect(new Set(origin.requests.map(({ headers }) => headers['user-agent']))).toEqual(
      new Set([UA.unlisted]),
    )
  })
})

describe('files', () => {
  test('any name is bound by *, and a refused page is never asked for', async () => {
    const origin = await startOrigin({ '/robots.txt': 'User-agent: *\nDisallow: /private/' })
    const get = crawler({ userAgent: 'acme-sync/2.0' })
    await expect(get(`${origin.url}/private/a`)).rejects.toMatchObject({
      code: 'disallowed',
      rule: 'robots.txt:2',
      detail: 'Disallow: /private/',
    })
    expect(await (await get(`${origin.url}/open`)).text()).toBe('page')
    expect(pages(origin)).toEqual(['/open'])
    expect(paths(origin).filter((path) => path === '/robots.txt')).toHaveLength(1)
  })

  test.each([
    ['/ai.robots.txt', 'User-agent: *\nAI-Disallow: /', 'disallowed ai.robots.txt:2'],
    ['/robots.txt', 'User-agent: *\nContent-Signal: ai-train=no', 'usage robots.txt:2'],
    ['/ai.txt', 'User-agent: *\nDisallow: /', 'usage ai.txt:2'],
    ['/.well-known/tdmrep.json', '[{"location":"/","tdm-reservation":1}]', 'usage tdmrep.json:1'],
  ])('%s binds a trainer, whether stated or catalogued, and no other', async (path, file, refusal) => {
    const { url } = await startOrigin({ [path]: file })
    expect(await outcome(crawler({ kind: 'ai-training' })(url))).toBe(refusal)
    expect(await outcome(crawler({ userAgent: UA.gptbot, kind: 'search' })(url))).toBe(refusal)
    expect(await outcome(crawler()(url))).toBe(200)
  })

  test.each([
    [403, 200],
    [429, 'unreachable robots.txt:unavailable'],
    [500, 'unreachable robots.txt:unavailable'],
  ])('robots.txt answering %i gives %s', async (status, expected) => {
    const { url } = await startOrigin({ '/robots.txt': status })
    expect(await outcome(crawler()(url))).toBe(expected)
  })

  test('an old copy is renewed, and kept while the file is unreachable', async () => {
    const { url, routes } = await startOrigin()
    const get = crawler({ refreshMs: 0 })
    expect(await outcome(get(url))).toBe(200)
    routes['/robots.txt'] = 'User-agent: *\nDisallow: /'
    expect(await outcome(get(url))).toBe('disallowed robots.txt:2')
    routes['/robots.txt'] = 500
    expect(await outcome(get(url))).toBe('disallowed robots.txt:2')
  })
})

describe('pages', () => {
  const noAi = '<head><meta name="robots" content="noai"></head>'
  test.each([
    [html(gzipSync(noAi), { 'Content-Encoding': 'gzip' }), 'usage meta:robots'],
    [html('', { 'tdm-reservation': '1' }), 'usage header:tdm-reservation'],
  ])('a page can refuse for itself', async (page, refusal) => {
    const { url } = await startOrigin({ '/': page })
    expect(await outcome(crawler({ kind: 'ai-training' })(url))).toBe(refusal)
    expect(await outcome(crawler({ kind: 'ai-search' })(url))).toBe(200)
  })

  test('an inspected page arrives whole, with its URL and terms', async () => {
    const body = `<head><meta name="copyright" content="Ann"></head><body>${'x'.repeat(2_000_000)}`
    const { url } = await startOrigin({ '/a': redirect('/b'), '/b': html(body) })
    const response = await crawler({ kind: 'ai-training' })(`${url}/a`)
    expect(response.clone()).toMatchObject({ url: `${url}/b`, redirected: true, status: 200 })
    expect(termsOf(response)).toEqual({ copyright: 'Ann' })
    expect((await response.text()) === body).toBe(true)
  })
})

describe('redirects', () => {
  test("each hop answers to its own origin's files, and credentials stay behind", async () => {
    const other = await startOrigin({ '/robots.txt': 'User-agent: *\nDisallow: /no' })
    const { url } = await startOrigin({
      '/no': redirect(`${other.url}/no`),
      '/yes': redirect(`${other.url}/yes`),
    })
    await expect(crawler()(`${url}/no`)).rejects.toMatchObject({ url: `${other.url}/no`, code: 'disallowed' })
    await crawler()(`${url}/yes`, { headers: { Authorization: 'secret' } })
    expect(pages(other)).toEqual(['/yes'])
    expect(other.requests.at(-1).headers.authorization).toBeUndefined()
  })

  test('modes, loops and bodies follow the Fetch standard', async () => {
    const { url } = await startOrigin({
      '/loop': redirect('/loop'),
      '/307': answering(307, { location: '/echo' }),
      '/303': answering(303, { location: '/echo' }),
      '/echo': async (request, response) => response.end(`${request.method} ${await text(request)}`),
    })
    const get = crawler()
    const post = async (path) => (await get(url + path, { method: 'POST', body: 'hi' })).text()
    expect([await post('/307'), await post('/303')]).toEqual(['POST hi', 'GET '])
    expect(await outcome(get(`${url}/loop`, { redirect: 'manual' }))).toBe(301)
    await expect(get(`${url}/loop`, { redirect: 'error' })).rejects.toThrow(TypeError)
    await expect(get(`${url}/loop`)).rejects.toThrow(/more than 20/)
  })
})

describe('pace', () => {
  test('of concurrent calls, only the first goes before the Crawl-delay is over', async () => {
    const origin = await startOrigin({ '/robots.txt': 'User-agent: *\nCrawl-delay: 3600' })
    const get = crawler()
    const outcomes = await Promise.all(['/a', '/b', '/c'].map((path) => outcome(get(origin.url + path))))
    expect(outcomes).toEqual([200, 'slow-down robots.txt:2', 'slow-down robots.txt:2'])
    expect(pages(origin)).toEqual(['/a'])
  })

  test('a call that waits out the gap can be aborted, with its own reason', async () => {
    const origin = await startOrigin()
    const get = crawler({ gapMs: 3_600_000 })
    await get(`${origin.url}/a`)
    const waiting = get(`${origin.url}/b`, { signal: AbortSignal.timeout(50) })
    await expect(waiting).rejects.toMatchObject({ name: 'TimeoutError' })
    expect(pages(origin)).toEqual(['/a'])
  })

  test('429 and 503 are retried, but not for ever and not for a POST', async () => {
    const busy = answering(429, { 'Retry-After': '0' })
    const origin = await startOrigin({
      '/a': inTurn(answering(503), busy, answering(200)),
      '/b': busy,
      '/c': busy,
    })
    const get = crawler({ retries: 2 })
    expect(await outcome(get(`${origin.url}/a`))).toBe(200)
    expect(await outcome(get(`${origin.url}/b`))).toBe('slow-down status:429')
    expect(await outcome(get(`${origin.url}/c`, { method: 'POST' }))).toBe('slow-down status:429')
    expect(pages(origin).join('')).toBe('/a/a/a/b/b/b/c')
  })

  test.each(['3600', new Date(Date.now() + 3_600_000).toUTCString()])(
    'a long Retry-After holds the whole origin (%#)',
    async (value) => {
      const origin = await startOrigin({ '/a': answering(503, { 'Retry-After': value }) })
      const get = crawler()
      const error = await get(`${origin.url}/a`).catch((thrown) => thrown)
      expect(error.retryAfterMs).toBeGreaterThan(3_000_000)
      expect(await outcome(get(`${origin.url}/b`))).toBe('slow-down status:503')
      expect(pages(origin)).toEqual(['/a'])
    },
  )

  test.each([
    [{}, 'status:403', 'forbidden status:403'],
    [{ 'X-Robotgate-Rule': 'meta:robots' }, 'meta:robots', 200],
  ])(
    'a 403 stops the crawl, unless a gate says that it is about one page (%#)',
    async (headers, rule, next) => {
      const { url } = await startOrigin({ '/a': answering(403, headers) })
      const get = crawler()
      expect(await outcome(get(`${url}/a`))).toBe(`forbidden ${rule}`)
      expect(await outcome(get(`${url}/b`))).toBe(next)
    },
  )
})

test('robotgate/crawler is exported, and loads no Fastify', () => {
  const script = `const { createFetch } = await import('robotgate/crawler')
    const { cache } = (await import('node:module')).createRequire(import.meta.url)
    console.log(typeof createFetch, Object.keys(cache).some((file) => file.includes('fastify')))`
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: ROOT })
  expect(String(printed)).toBe('function false\n')
})
