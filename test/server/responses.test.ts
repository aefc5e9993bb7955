import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { eventually, GET, head, ok, parse, requestHead, startRelay, utf8 } from '../support/wire.js'

const OK = 'HTTP/1.1 200 OK'
const CHUNKED = head(OK, 'Transfer-Encoding: chunked')
const OLD_GET = head('GET / HTTP/1.0')
const GZIP = gzipSync('page').toString('latin1')

/** All that a client gets for this answer, less the Connection header that the gate adds. */
async function relayed(answer, request = requestHead('GET /', 'Connection: close')) {
  const { client, origin } = await (await startRelay()).begin(request)
  origin.send(answer).socket.end()
  await client.closed()
  return client.text.replace('Connection: close\r\n', '')
}

describe('what reaches the client', () => {
  test.each([
    ['gzip', head(OK, 'Content-Encoding: gzip', `Content-Length: ${GZIP.length}`) + GZIP],
    ['206', `${head('HTTP/1.1 206 Partial Content', 'Content-Range: bytes 0-1/9', 'Content-Length: 2')}ab`],
    ['204', head('HTTP/1.1 204 No Content')],
    ['304', head('HTTP/1.1 304 Not Modified', 'ETag: "a"')],
    ['304 with a length', head('HTTP/1.1 304 Not Modified', 'Content-Length: 120')],
    ['503, not retried', head('HTTP/1.1 503 Busy', 'Retry-After: 120', 'Content-Length: 0')],
    ['999', head('HTTP/1.1 999 Request denied', 'Content-Length: 0')],
    ['no reason phrase', head('HTTP/1.1 200 ', 'Content-Length: 0')],
    [
      'case, order and repeats',
      head('HTTP/1.1 200 Fine', 'set-COOKIE: a', 'content-length: 0', 'Set-Cookie: b'),
    ],
    ['bytes above 127', `${head(`HTTP/1.1 200 Tr\xe8s bien`, `X: ${utf8('☃')}`, 'Content-Length: 1')}\xff`],
    ['a 20 KB header', head(OK, `X: ${'a'.repeat(20_000)}`, 'Content-Length: 0')],
    ['thousands of fields', head(OK, ...Array(2500).fill('A: b'), 'Content-Length: 0')],
    ['a body of several reads', ok('abc'.repeat(100_000))],
    ['103', head('HTTP/1.1 103 Early Hints', 'Link: </a.css>; rel=preload', 'link: </b.js>') + ok()],
    ['an unsolicited 100', head('HTTP/1.1 100 Continue') + ok()],
    [
      'trailers',
      `${head(OK, 'Trailer: X-Sum', 'Transfer-Encoding: chunked')}2\r\nhi\r\n0\r\nX-Sum: \xe9\r\n\r\n`,
    ],
  ])('%s, byte for byte', async (_name, answer) => {
    expect(await relayed(answer)).toBe(answer)
  })

  test("a HEAD's length, without Trailer", async () => {
    const request = requestHead('HEAD /', 'Connection: close')
    expect(await relayed(head(OK, 'Content-Length: 120', 'Trailer: X'), request)).toBe(
      head(OK, 'Content-Length: 120'),
    )
  })

  test('a body that ends with the connection, as chunks', async () => {
    expect(await relayed(`${head('HTTP/1.0 200 OK')}page`)).toBe(`${CHUNKED}4\r\npage\r\n0\r\n\r\n`)
  })

  test('a UTF-8 file name, with the length moved after it', async () => {
    const disposition = `Content-Disposition: attachment; filename="${utf8('é☃.txt')}"`
    expect(await relayed(`${head(OK, 'Content-Length: 2', disposition)}hi`)).toBe(
      `${head(OK, disposition, 'Content-Length: 2')}hi`,
    )
  })

  test('no hop-by-hop header', async () => {
    const hops = ['Connection: X-Hop, Content-Length', 'X-Hop: 1', 'Keep-Alive: timeout=1', 'Upgrade: h2']
    expect(await relayed(`${head(OK, ...hops, 'Content-Length: 2')}ok`)).toBe(ok())
  })

  test('for HTTP/1.0, no 1xx, chunks or trailers', async () => {
    const answer = `${head(OK, 'Trailer: X', 'Transfer-Encoding: chunked')}2\r\nhi\r\n0\r\nX: 1\r\n\r\n`
    expect(await relayed(head('HTTP/1.1 103 Early Hints') + answer, OLD_GET)).toBe(`${head(OK)}hi`)
  })

  test("an event stream's head at once and intact, then each event", async () => {
    const { client, origin } = await (await startRelay()).begin()
    const fields = ['Content-Type: text/event-stream', `X: ${utf8('☃')}`, 'Transfer-Encoding: chunked']
    origin.send(head(OK, ...fields))
    expect((await client.received()).fields.slice(0, 3)).toEqual(fields)
    for (const event of ['data: 1\n\n', 'data: 2\n\n']) {
      origin.send(`9\r\n${event}\r\n`)
      await client.received(event)
    }
  })
})

describe('a faulty origin', () => {
  test.each([
    ['closes without a word', ''],
    ['answers garbage', 'SSH-2.0-OpenSSH\r\n'],
    ['stops inside its head', `${OK}\r\nContent-`],
    ['sends both lengths', `${head(OK, 'Content-Length: 5', 'Transfer-Encoding: chunked')}0\r\n\r\n`],
    ['sends two lengths', `${head(OK, 'Content-Length: 1', 'Content-Length: 2')}ab`],
    ['uses a transfer coding that we cannot undo', head(OK, 'Transfer-Encoding: gzip') + GZIP],
    ['sends a status below 100', head('HTTP/1.1 099 Low', 'Content-Length: 0')],
    ['puts a control character in its reason', head('HTTP/1.1 200 O\x01K', 'Content-Length: 0')],
    ['puts a control character in a header', head(OK, 'X: a\x01b', 'Content-Length: 0')],
    ['sends a head over 64 KiB', head(OK, `X: ${'a'.repeat(66_000)}`)],
    [
      'switches protocols unasked',
      head('HTTP/1.1 101 Switching', 'Connection: Upgrade', 'Upgrade: websocket'),
    ],
    ['sends a bare 101', head('HTTP/1.1 101 Switching')],
  ])('that %s gives 502', async (_name, answer) => {
    const { line, fields, body } = parse(await relayed(answer))
    expect([line, body]).toEqual(['HTTP/1.1 502 Bad Gateway', 'Bad gateway: the site is not answering.\n'])
    expect(fields).toContain('Cache-Control: no-store')
  })

  test('that is down gives a 502 without its address', async () => {
    const relay = await startRelay()
    const { port } = relay.server.address()
    relay.server.close()
    const client = relay.open(GET)
    expect((await client.received('answering')).status).toBe(502)
    expect(client.text).not.toMatch(new RegExp(`127\\.0|${port}|ECONN`))
  })

  test.each([
    ['closes inside a length', `${head(OK, 'Content-Length: 9')}part`, 'part'],
    ['closes between chunks', `${CHUNKED}4\r\npart\r\n`, '4\r\npart\r\n'],
    ['sends a bad chunk', `${CHUNKED}4\r\npart\r\nzz\r\n`, '4\r\npart\r\n'],
  ])('that %s leaves the client with what arrived, unfinished', async (_name, answer, body) => {
    expect(parse(await relayed(answer, GET))).toMatchObject({ status: 200, body })
  })

  test('that resets a body without a length does not have it passed off as whole', async () => {
    const { client, origin } = await (await startRelay()).begin()
    origin.send(`${head(OK)}part`)
    await client.received('part')
    origin.socket.resetAndDestroy()
    expect((await client.closed()).body).toBe('4\r\npart\r\n')
  })

  test('that breaks off shows as a reset to an HTTP/1.0 client', async () => {
    const { client, origin } = await (await startRelay()).begin(OLD_GET)
    origin.send(`${CHUNKED}4\r\npart\r\n`)
    await client.received('part')
    origin.socket.end()
    await client.closed()
    expect(client.error?.code).toBe('ECONNRESET')
  })

  test('that breaks off ahead of a slow client loses none of what it sent', async () => {
    const { client, origin } = await (await startRelay()).begin()
    client.socket.on('data', () => setTimeout(() => client.socket.resume(), 1, client.socket.pause()))
    origin.send(head(OK, 'Content-Length: 9000000') + 'a'.repeat(8_000_000)).socket.end()
    expect((await client.closed()).body.length).toBe(8_000_000)
  })

  test('that refuses an upload and closes is heard, and the client can go on', async () => {
    const relay = await startRelay()
    const { client, origin } = await relay.begin(requestHead('POST /', 'Content-Length: 4000000'))
    // The body reaches the gate ahead of the answer, so the gate writes to a connection that is gone.
    client.send('a'.repeat(4_000_000))
    origin.send(`${head('HTTP/1.1 413 Too Large', 'Content-Length: 3')}big`).socket.destroy()
    expect(await client.received()).toMatchObject({ status: 413, body: 'big' })
    client.send(GET)
    ;(await relay.accepted(1)).send(ok('next'))
    await client.received('next')
  })

  test.each([
    ['a second response', ok('stray'), ''],
    ['garbage', 'stray', ''],
    ['a second response, later', '', ok('stray')],
  ])('that follows its response with %s has it shown to nobody', async (_name, atOnce, later) => {
    const relay = await startRelay()
    const { client, origin } = await relay.begin()
    origin.send(ok('first') + atOnce)
    await client.received('first')
    await origin.send(later).closed()
    client.send(GET)
    ;(await relay.accepted(1)).send(ok('second'))
    await client.received('second')
    expect(client.text).not.toContain('stray')
    await eventually(() => expect(relay.finished.map(({ bytes }) => bytes)).toEqual([5, 6]))
  })
})
