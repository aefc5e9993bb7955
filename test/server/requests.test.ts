import { describe, expect, test, vi } from 'vitest'
import { UA } from '../support/agents.js'
import { head, ok, requestHead, startRelay, utf8 } from '../support/wire.js'

const ADDED = [
  'X-Forwarded-For: 127.0.0.1',
  'X-Forwarded-Proto: http',
  'X-Robotgate-Kind: tool',
  'X-Robotgate-Identity: unverified',
  'Connection: keep-alive',
]
const CHUNKED = requestHead('POST /', 'Transfer-Encoding: chunked')

async function arrival(request, until = undefined) {
  const { origin } = await (await startRelay()).begin(request)
  return origin.received(until)
}

describe('what reaches the origin', () => {
  test('every target and method, as written', async () => {
    const targets =
      String.raw`/a//b /a%2Fb /a;b /?a=1&a=2&b /? /?q=100% //a//b /a/../b /a/./b /a/%2e%2e/b /%zz
      /caf%E9 /a\b /a%5Cb /a%0Ab /{a}"b" /a#f http://site.test/a?b`.split(/\s+/)
    const lines = [
      ...[...targets, '/`', `/${'a'.repeat(8000)}`, `/${'a'.repeat(30_000)}`].map((each) => `GET ${each}`),
      ...['OPTIONS *', 'PROPFIND /', 'REPORT /', 'PURGE /', 'QUERY /', 'HEAD /', 'TRACE /'],
    ]
    const relay = await startRelay()
    for (const line of lines) {
      const { origin } = await relay.begin(requestHead(line))
      expect((await origin.received()).line).toBe(`${line} HTTP/1.1`)
    }
  })

  test('every body, whatever its method or type', async () => {
    const relay = await startRelay()
    for (const [method, body, ...fields] of [
      ['GET', 'query'],
      ['DELETE', 'which'],
      ['POST', '{ "a" :  12345678901234567890123 }', 'Content-Type: application/json'],
      ['POST', '{"a":', 'Content-Type: application/json'],
      ['POST', '', 'Content-Type: application/json'],
      ['POST', '--x\r\n\r\n\0\xff\r\n--x--', 'Content-Type: multipart/form-data; boundary=x'],
      ['POST', 'untyped'],
      ['POST', 'malformed', 'Content-Type: ;/;'],
      ['POST', 'empty type', 'Content-Type: '],
    ]) {
      const sent = [...fields, `Content-Length: ${body.length}`]
      const { origin } = await relay.begin(requestHead(`${method} /`, ...sent) + body)
      expect(await origin.received(body)).toMatchObject({
        body,
        fields: ['Host: site.test', ...sent, ...ADDED],
      })
    }
  })

  test.each([
    ['GET /', []],
    ['POST /', ['Content-Length: 1']],
    ['POST /', ['Content-Length: 1', 'Expect: 100-continue']],
  ])('header case, order, repeats and bytes: %s %j', async (line, framing) => {
    const fields = ['cOOkie: a=1', `X-Name: ${utf8('é☃')}\xff`, 'Cookie: b=2', 'X-Empty: ', ...framing]
    expect((await arrival(requestHead(line, ...fields))).fields).toEqual([
      'Host: site.test',
      ...fields,
      ...ADDED,
    ])
  })

  test('a length that follows thousands of fields', async () => {
    const fields = [...Array(2500).fill('A: b'), 'Content-Length: 4']
    const seen = await arrival(`${requestHead('POST /', ...fields)}body`, 'body')
    expect(seen.fields).toEqual(['Host: site.test', ...fields, ...ADDED])
  })

  test('chunks and trailers, less the trailers that would be dropped as headers', async () => {
    const start = requestHead('POST /', 'Transfer-Encoding: chunked', 'Trailer: X-Sum')
    const seen = await arrival(
      `${start}2\r\nhi\r\n${head('0', 'X-Robotgate-Kind: browser', 'Host: b', 'X-Sum: 1')}`,
      'X-Sum: 1',
    )
    expect(seen.fields).toContain('Trailer: X-Sum')
    expect(seen.body).toBe('2\r\nhi\r\n0\r\nX-Sum: 1\r\n\r\n')
  })

  test('a POST without a body is not made chunked', async () => {
    const { fields } = await arrival(requestHead('POST /', 'Trailer: X'))
    expect(fields).toEqual(['Host: site.test', 'Content-Length: 0', ...ADDED])
  })

  test('a Host for an HTTP/1.0 request: the one that was judged', async () => {
    expect((await arrival(head('GET / HTTP/1.0'))).fields[0]).toMatch(/^Host: 127\.0\.0\.1:\d+$/)
    expect((await arrival(head('GET http://a.test/ HTTP/1.0'))).fields[0]).toBe('Host: a.test')
  })

  test('no hop-by-hop header, though Connection cannot remove the framing or ours', async () => {
    const request = requestHead(
      'POST /',
      'Connection: X-Hop, content-length , HOST,X-Forwarded-Proto, X-Forwarded-For, X-Robotgate-Kind',
      ...['X-Hop: 1', 'Keep-Alive: 5', 'TE: trailers', 'Proxy-Authorization: a', 'Proxy-Connection: close'],
      ...['X-Forwarded-Proto: https', 'Content-Length: 4'],
    )
    const seen = await arrival(`${request}body`, 'body')
    expect(seen.fields).toEqual(['Host: site.test', 'Content-Length: 4', ...ADDED])
  })

  test.each(['GET', 'POST'])('a %s that offers h2c, as an ordinary request', async (method) => {
    const offer = ['Connection: Upgrade, HTTP2-Settings', 'Upgrade: h2c', 'HTTP2-Settings: AA']
    const relay = await startRelay()
    const { client, origin } = await relay.begin(
      `${requestHead(`${method} /`, ...offer, 'Content-Length: 4')}body`,
    )
    expect((await origin.received('body')).fields).toEqual(['Host: site.test', 'Content-Length: 4', ...ADDED])
    origin.send(ok())
    expect((await client.received()).status).toBe(200)
  })
})

describe('forwarding headers', () => {
  const claims = ['X-Forwarded-Host: a', 'Forwarded: for=a', 'X-Real-IP: 1.1.1.1', 'X_Forwarded_Host: a']

  test.each([
    ['an untrusted public peer', '198.51.100.7', [], []],
    ['a trusted public peer', '198.51.100.7', ['198.51.100.0/24'], claims],
    ['a private peer', '10.0.0.7', [], claims],
  ])('from %s', async (_name, peer, trustProxy, kept) => {
    const relay = await startRelay({ trustProxy })
    const { gate } = relay.proxy
    const decide = gate.decide.bind(gate)
    vi.spyOn(gate, 'decide').mockImplementation((facts) => decide({ ...facts, peer }))
    const chain = ['X-Forwarded-For: 192.0.2.1', 'x-forwarded-for: 192.0.2.2', 'X-Forwarded-Proto: https']
    const { origin } = await relay.begin(requestHead('GET /', ...claims, ...chain))
    expect((await origin.received()).fields).toEqual([
      'Host: site.test',
      ...kept,
      'X-Forwarded-Proto: https',
      `X-Forwarded-For: 192.0.2.1, 192.0.2.2, ${peer}`,
      ...ADDED.slice(2),
    ])
  })

  test("only the gate's own X-Robotgate headers arrive", async () => {
    const spoofs = ['X-Robotgate-Kind', 'x-ROBOTGATE-identity', 'X_Robotgate_Name', 'X-Robotgate_Fetch']
    const { fields } = await arrival(
      requestHead('GET /', ...spoofs.map((name) => `${name}: lie`), `User-Agent: ${UA.feed}`),
    )
    expect(fields.filter((field) => /robotgate/i.test(field))).toEqual([
      'X-Robotgate-Kind: feed',
      'X-Robotgate-Name: Miniflux',
      'X-Robotgate-Identity: unverified',
    ])
  })

  test('two User-Agent fields both arrive, and both are judged', async () => {
    const relay = await startRelay()
    const agents = [`User-Agent: ${UA.chrome}`, `User-Agent: ${UA.curl}`]
    const { origin } = await relay.begin(requestHead('GET /', ...agents))
    expect((await origin.received()).fields.slice(1, 3)).toEqual(agents)
    const hidden = relay.open(requestHead('GET /', agents[0], `User-Agent: ${UA.gptbot}`))
    expect((await hidden.received()).status).toBe(403)
  })
})

describe('Expect: 100-continue', () => {
  const EXPECTING = requestHead('PUT /', 'Expect: 100-continue', 'Content-Length: 4')

  test("waits for the origin's go-ahead", async () => {
    const { client, origin } = await (await startRelay()).begin(EXPECTING)
    expect(client.text).toBe('')
    origin.send(head('HTTP/1.1 100 Continue'))
    expect((await client.received()).status).toBe(100)
    client.send('body')
    await origin.received('body')
    origin.send(ok('stored'))
    await client.received('stored')
  })

  test('lets the origin refuse before the upload', async () => {
    const { client, origin } = await (await startRelay()).begin(EXPECTING)
    origin.send(head('HTTP/1.1 413 Too Large', 'Content-Length: 0'))
    expect((await client.closed()).status).toBe(413)
    await origin.closed()
  })
})

describe('what never reaches the origin', () => {
  const post = (...fields) => `${requestHead('POST /', ...fields)}0\r\n\r\n${requestHead('GET /smuggled')}`

  test.each([
    ['both lengths', 400, post('Content-Length: 5', 'Transfer-Encoding: chunked')],
    ['both lengths, reversed', 400, post('Transfer-Encoding: chunked', 'Content-Length: 5')],
    ['an empty coding and a length', 400, post('Transfer-Encoding: ', 'Content-Length: 5')],
    ['two lengths', 400, post('Content-Length: 5', 'Content-Length: 50')],
    ['a list of lengths', 400, post('Content-Length: 5, 5')],
    ['a signed length', 400, post('Content-Length: +5')],
    ['two codings', 400, post('Transfer-Encoding: chunked', 'Transfer-Encoding: chunked')],
    ['a coding before chunked', 400, post('Transfer-Encoding: gzip, chunked')],
    ['a coding after chunked', 400, post('Transfer-Encoding: chunked', 'Transfer-Encoding: identity')],
    ['a coding that ends in chunked', 400, post('Transfer-Encoding: xchunked')],
    [
      'chunks in HTTP/1.0',
      400,
      post('Transfer-Encoding: chunked', 'Connection: keep-alive').replace('1.1', '1.0'),
    ],
    ['a space before the colon', 400, post('Transfer-Encoding : chunked')],
    ['a folded field', 400, post('X: a', ' Transfer-Encoding: chunked')],
    ['a bare line feed', 400, post('X: a\nTransfer-Encoding: chunked')],
    ['two hosts', 400, requestHead('GET /', 'Host: other.test')],
    ['a target that contradicts Host', 400, requestHead('GET http://other.test/')],
    ['no Host', 400, head('GET / HTTP/1.1')],
    ['raw UTF-8 in the target', 400, requestHead(`GET /${utf8('é')}`)],
    ['a method that Node does not know', 400, requestHead('BAN /')],
    ['an unknown expectation', 417, requestHead('GET /', 'Expect: more')],
    ['a head over 64 KiB', 431, requestHead('GET /', `X: ${'a'.repeat(66_000)}`)],
  ])('%s', async (_name, status, request) => {
    const relay = await startRelay()
    // With a connection waiting, whatever the gate sent would arrive at once.
    const { client, origin } = await relay.begin()
    origin.send(ok())
    await client.received()
    origin.text = ''
    expect((await relay.open(request).received()).status).toBe(status)
    client.send(requestHead('GET /next'))
    expect(await origin.received('/next')).toMatchObject({ line: 'GET /next HTTP/1.1', body: '' })
    expect(relay.origins).toHaveLength(1)
  })

  test('CONNECT', async () => {
    const relay = await startRelay()
    const client = relay.open(requestHead('CONNECT site.test:443'))
    await client.closed()
    expect([client.text, relay.origins]).toEqual(['', []])
  })

  test('the end of a body whose chunks go wrong, which puts no 400 inside a response', async () => {
    const { client, origin } = await (await startRelay()).begin(`${CHUNKED}2\r\nhi\r\n`)
    origin.send(`${head('HTTP/1.1 200 OK', 'Content-Length: 500')}part`)
    await client.received('part')
    client.send('zz\r\n0\r\n\r\n')
    expect((await origin.closed()).body).toBe('2\r\nhi\r\n')
    expect((await client.closed()).body).toBe('part')
  })
})
