import { randomBytes } from 'node:crypto'
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { decisionRecord } from '../../src/insight/log-record.js'
import { UA } from '../support/agents.js'
import { html } from '../support/http.js'
import { startSite } from '../support/proxy.js'

const NONE = '<meta name="ai-usage-policy" content="none">'
const ALL = 'gptbot aiSearch assistant agent'
const CLIENTS = [...ALL.split(' '), 'googlebot', 'chrome']
const gptbot = { agent: UA.gptbot }
const page = (head, body = 'Secret') =>
  `<!doctype html><html><head><title>T</title>${head}</head><body>${body}</body></html>`
const linkedData = (json) => `<script type="application/ld+json">${JSON.stringify(json)}</script>`

async function refusedBy(route, options) {
  const { get } = await startSite({ '/': route }, options)
  const responses = await Promise.all(CLIENTS.map((name) => get('/', { agent: UA[name] })))
  for (const { status, text } of responses) if (status !== 200) expect(text).not.toContain('Secret')
  return CLIENTS.filter((_, index) => responses[index].status === 403).join(' ')
}

test.each([
  [page(NONE), ALL],
  [page('<META CONTENT=" None " NAME=AI-Usage-Policy>'), ALL],
  [`${NONE}<p>Secret`, ALL],
  [page(`<noscript><img src=a></noscript><div></div>${NONE}`), ALL],
  [page(linkedData({ '@graph': [{ aiUsagePolicy: 'none' }] })), ALL],
  [page('<meta name="robots" content="index, NoAI">'), 'gptbot'],
  [page('<meta name="GPTBot" content="noai">'), 'gptbot'],
  [page('<meta name="tdm-reservation" content="1">'), 'gptbot'],
  [page('<meta name="tdm-reservation" content="0"><meta name="robots" content="noimageai, noindex">'), ''],
  [page('<meta name="ai-usage-policy" content="none of this applies">'), ''],
  [page(`<!-- ${NONE} --><script>'${NONE}'</script><template>${NONE}</template>`), ''],
  [page('<script type="application/ld+json">{"aiUsagePolicy": "none"</script>'), ''],
  [page('', NONE), ''],
])('%s refuses "%s"', async (text, refused) => {
  expect(await refusedBy(html(text))).toBe(refused)
})

test.each([
  [{ 'X-Robots-Tag': 'noai' }, 'gptbot'],
  [{ 'X-Robots-Tag': 'max-snippet: 5, noai' }, 'gptbot'],
  [{ 'X-Robots-Tag': 'gptbot: noindex, noai' }, 'gptbot'],
  [{ 'X-Robots-Tag': 'otherbot: noindex, noai' }, ''],
  [{ 'X-Robots-Tag': ['otherbot: noindex', 'noai'] }, 'gptbot'],
  [{ 'TDM-Reservation': '1' }, 'gptbot'],
  [{ 'Content-Usage': 'ai-use=n' }, 'assistant agent'],
  [{ 'Content-Signal': 'search=no, ai-input=no, ai-train=no' }, ALL],
])('the header %j refuses "%s"', async (headers, refused) => {
  expect(await refusedBy(html('Secret', { ...headers, 'Content-Type': 'application/pdf' }))).toBe(refused)
})

test.each([
  [{ signals: false }, ''],
  [{ mode: 'observe' }, ''],
  [{ allow: { kinds: ['ai-assistant'] } }, 'gptbot aiSearch agent'],
])('with %j a closed page refuses "%s"', async (options, refused) => {
  expect(await refusedBy(html(page(NONE)), options)).toBe(refused)
})

test('a page can only tighten', async () => {
  const { get } = await startSite({
    '/robots.txt': 'User-agent: *\nContent-Signal: search=no',
    '/': html('Secret', { 'Content-Signal': 'search=yes, ai-input=no' }),
  })
  expect(await get('/', { agent: UA.aiSearch })).toMatchObject({ status: 403, rule: 'header:content-signal' })
})

describe.each([
  ['identity', Buffer.from],
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('%s', (coding, encode) => {
  const headers = { 'Content-Type': 'text/html', 'Content-Encoding': coding }

  test('is read though it comes a few bytes at a time', async () => {
    const bytes = encode(page(NONE))
    const trickle = async (_request, response) => {
      response.writeHead(200, headers)
      for (let at = 0; at < bytes.length; at += 7)
        await new Promise((done) => response.write(bytes.subarray(at, at + 7), done))
      response.end()
    }
    const { get } = await startSite({ '/': trickle })
    expect(await get('/', gptbot)).toMatchObject({ status: 403, rule: 'meta:ai-usage-policy' })
  })

  test('passes byte for byte when allowed, small or large', async () => {
    const filler = randomBytes(400_000).toString('hex')
    for (const text of ['', page(''), page('', filler), page(`<style>${filler}</style>`)]) {
      const bytes = encode(text)
      const { get } = await startSite({ '/': html(bytes, headers) })
      expect((await get('/', gptbot)).bytes.equals(bytes)).toBe(true)
    }
  })
})

test.each([
  ['a compression bomb', gzipSync(Buffer.alloc(200_000_000, ' '))],
  ['a corrupt stream', Buffer.from('not gzip')],
])('%s passes as it came', async (_name, bytes) => {
  const { get } = await startSite({ '/': html(bytes, { 'Content-Encoding': 'gzip' }) })
  expect((await get('/', gptbot)).bytes.equals(bytes)).toBe(true)
})

test('a head that stalls holds an AI client for a bounded time, and nobody else at all', async () => {
  const open = []
  const stalling = (_request, response) => {
    response.writeHead(200, { 'Content-Type': 'text/html' }).write('<head>')
    open.push(response)
  }
  const { url } = await startSite({ '/': stalling })
  const order = []
  const responses = await Promise.all(
    ['gptbot', 'googlebot'].map((name) =>
      fetch(url, { headers: { 'User-Agent': UA[name] } }).finally(() => order.push(name)),
    ),
  )
  for (const response of open) response.end('rest')
  expect(order).toEqual(['googlebot', 'gptbot'])
  expect(await Promise.all(responses.map((response) => response.text()))).toEqual([
    '<head>rest',
    '<head>rest',
  ])
})

test('an origin that breaks off inside the head earns a 502', async () => {
  const broken = (_request, response) =>
    response.writeHead(200, { 'Content-Type': 'text/html' }).write('<head>', () => response.destroy())
  expect((await (await startSite({ '/': broken })).get('/', gptbot)).status).toBe(502)
})

test('only AI clients have their codings narrowed, and their ranges dropped for pages', async () => {
  const { get, origin } = await startSite()
  const headers = { 'Accept-Encoding': 'zstd, gzip;q=0.5, br, *', Range: 'bytes=500-' }
  await get('/a', { ...gptbot, headers })
  await get('/a.mp4', { ...gptbot, headers })
  await get('/a', { agent: UA.googlebot, headers })
  expect(origin.requests.map(({ headers }) => [headers['accept-encoding'], headers.range])).toEqual([
    ['gzip;q=0.5, br', undefined],
    ['gzip;q=0.5, br', 'bytes=500-'],
    ['zstd, gzip;q=0.5, br, *', 'bytes=500-'],
  ])
})

describe('terms', () => {
  test("of the site's files reach AI clients and the log", async () => {
    const { get, finished } = await startSite({
      '/robots.txt': 'License: https://example.org/rsl.xml\nUser-agent: *\nAllow: /',
      '/ai.robots.txt':
        'User-agent: *\nAI-Attribution: required\nAI-License: https://example.org/by/4.0/\nUser-agent: GPTBot\nAI-Allow: /',
      '/': html('', { Link: '</a.css>; rel=preload' }),
    })
    expect((await get('/', gptbot)).headers).toMatchObject({
      'ai-attribution': 'required',
      'ai-license': 'https://example.org/by/4.0/',
      link: '</a.css>; rel=preload, <https://example.org/by/4.0/>; rel="license", <https://example.org/rsl.xml>; rel="license"; type="application/rsl+xml"',
    })
    expect((await get('/', { agent: UA.chrome })).headers.link).toBe('</a.css>; rel=preload')
    expect(decisionRecord(finished[0].decision, 200, 0).terms).toMatchObject({
      attribution: 'required',
      rsl: 'https://example.org/rsl.xml',
    })
  })

  test('of a page stay text in a header', async () => {
    const head =
      '<meta name="ai-usage-policy" content="attribution required"><meta name="copyright" content="© A&#13;&#10;Set-Cookie: a=1">'
    const { headers } = await (await startSite({ '/': html(page(head)) })).get('/', gptbot)
    expect(headers).toMatchObject({
      'ai-attribution': 'required',
      'ai-copyright': '%C2%A9 A Set-Cookie: a=1',
    })
    expect(headers['set-cookie']).toBeUndefined()
  })

  test('of the attribution preset need no file', async () => {
    const { get } = await startSite({}, { preset: 'attribution' })
    expect((await get('/', gptbot)).headers['ai-attribution']).toBe('required')
  })
})
