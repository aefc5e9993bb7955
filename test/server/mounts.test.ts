import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocket, WebSocketServer } from 'ws'
import { configFrom } from '../../src/config/load.js'
import { UA } from '../support/agents.js'
import { folderWith } from '../support/files.js'
import { html, startOrigin } from '../support/http.js'
import { startSite } from '../support/proxy.js'

const echo = async (request, response) => {
  const { method, url, headers } = request
  response.end(JSON.stringify({ method, url, headers, body: await text(request) }))
}

async function startMounted(routes = {}, options = {}) {
  const service = await startOrigin(routes, echo)
  const mounts = [
    { prefix: '/api/', origin: service.url, rewritePrefix: '/' },
    { prefix: '/kept', origin: service.url },
  ]
  const site = await startSite(
    { '/robots.txt': 'User-agent: *\nDisallow: /api/private' },
    { mounts, ...options },
  )
  return {
    ...site,
    service,
    mounts,
    seen: async (...request) => JSON.parse((await site.get(...request)).text),
  }
}

test('a prefix goes to its service, rewritten, and the rest to the origin', async () => {
  const { seen, get } = await startMounted()
  const targets = ['/api/a?b=1&b=2', '/api', '/api/', '/kept/a']
  expect(await Promise.all(targets.map(async (target) => (await seen(target)).url))).toEqual([
    '/a?b=1&b=2',
    '/',
    '/',
    '/kept/a',
  ])
  expect((await get('/apiary')).text).toBe('page')
})

test("the service gets the visitor's Host, method and body, and the gate's headers", async () => {
  const { seen } = await startMounted()
  const headers = {
    Host: 'example.org',
    'Content-Type': 'odd',
    Expect: '100-continue',
    'X-Robotgate-Content-Type': 'forged',
  }
  expect(
    await seen('/api/a', {
      method: 'PROPFIND',
      agent: UA.curl,
      from: '198.51.100.7',
      headers,
      body: '{ "a":  1e999',
    }),
  ).toMatchObject({
    method: 'PROPFIND',
    body: '{ "a":  1e999',
    headers: {
      host: 'example.org',
      'content-type': 'odd',
      'x-robotgate-kind': 'tool',
      'x-forwarded-for': '198.51.100.7, 127.0.0.1',
    },
  })
  for (const method of ['GET', 'POST', 'DELETE'])
    expect((await seen('/api/a', { method })).headers['content-type']).toBeUndefined()
})

test('the same rules and page checks apply', async () => {
  const { get, service } = await startMounted({ '/page': html('<meta name="robots" content="noai">') })
  expect((await get('/api/private', { agent: UA.gptbot })).rule).toBe('robots.txt:2')
  expect(service.requests).toHaveLength(0)
  expect((await get('/api/page', { agent: UA.gptbot })).rule).toBe('meta:robots')
})

test('a 503 is asked for once', async () => {
  const { get, service } = await startMounted({
    '/busy': (_request, response) => response.writeHead(503, { 'Retry-After': '1' }).end(),
  })
  expect((await get('/api/busy')).status).toBe(503)
  expect(service.requests).toHaveLength(1)
})

test.each(['GET /api/t HTTP/1.0', 'HEAD /api/t HTTP/1.1'])(
  'a Trailer header does not trouble %s',
  async (line) => {
    const head =
      'HTTP/1.1 200 OK\r\nTrailer: X-Sum\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n'
    const { port } = await startMounted({
      '/t': ({ socket, method }) =>
        socket.end(method === 'HEAD' ? head : `${head}1\r\na\r\n0\r\nX-Sum: 1\r\n\r\n`),
    })
    const socket = connect(port, '127.0.0.1')
    socket.write(`${line}\r\nHost: a\r\nConnection: close\r\n\r\n`)
    expect(await text(socket)).toMatch(/^HTTP\/1.1 200/)
  },
)

test('a service that is down is a 502 with no address, and a slow one a 504', async () => {
  const { get, service } = await startMounted({ '/slow': () => {} }, { timeouts: { firstByte: '300ms' } })
  expect((await get('/api/slow')).status).toBe(504)
  service.server.close().closeAllConnections()
  expect(await get('/api/a')).toMatchObject({
    status: 502,
    text: 'Bad gateway: the site is not answering.\n',
  })
})

test('a WebSocket reaches the service and outlives a reload', async () => {
  const { url, service, mounts, origin, proxy } = await startMounted()
  new WebSocketServer({ server: service.server }).on('connection', (socket, request) =>
    socket.on('message', (data) =>
      socket.send(`${data} ${request.url} ${request.headers['x-robotgate-kind']}`),
    ),
  )
  const client = new WebSocket(`${url.replace('http', 'ws')}/api/live`)
  await once(client, 'open')
  proxy.reconfigure(configFrom({ offline: true, origin: origin.url, mounts, timeouts: { shutdown: '50ms' } }))
  client.send('hello')
  expect(String(await once(client, 'message'))).toMatch(/^hello \/live tool/)
  client.close()
})

test('a service can be on a unix socket', async () => {
  const path = join(folderWith(), 'service.sock')
  const server = createServer(echo).listen(path)
  onTestFinished(() => server.close().closeAllConnections())
  const { get } = await startSite(
    {},
    { mounts: [{ prefix: '/api', origin: `unix:${path}`, rewritePrefix: '/v2' }] },
  )
  expect(JSON.parse((await get('/api/a')).text).url).toBe('/v2/a')
})
