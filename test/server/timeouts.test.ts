import { createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { UA } from '../support/agents.js'
import { folderWith } from '../support/files.js'
import { listen } from '../support/http.js'
import { eventually, GET, head, ok, requestHead, startRelay, startRelayTo } from '../support/wire.js'

const SHORT = '100ms'
const UPLOAD = requestHead('POST /', 'Content-Length: 90000000')
const EXPECTING = requestHead('POST /', 'Content-Length: 9', 'Expect: 100-continue')

test('a connection that is never completed gives 504', async () => {
  const port = await listen(createServer((socket) => socket.on('error', () => {})))
  const relay = await startRelayTo(`https://127.0.0.1:${port}`, { timeouts: { connect: SHORT } })
  expect((await relay.get('/')).status).toBe(504)
})

test.each([
  ['answer', GET],
  ['give its go-ahead', EXPECTING],
  ['take the body', UPLOAD + 'a'.repeat(16_000_000)],
])('an origin that does not %s gives a 504 without its address', async (_name, request) => {
  const relay = await startRelay({ timeouts: { firstByte: SHORT } })
  relay.server.on('connection', (socket) => socket.pause())
  const client = relay.open(request)
  expect(await client.received()).toMatchObject({
    status: 504,
    body: 'Gateway timeout: the site took too long to answer.\n',
  })
  expect(client.text).not.toContain('127.0')
  const origin = await eventually(() => relay.origins[0].socket.resume() && relay.origins[0])
  await origin.closed()
})

test('no deadline applies once the response has begun', async () => {
  const relay = await startRelay({ timeouts: { firstByte: '500ms', client: '500ms', connect: '500ms' } })
  const { client, origin } = await relay.begin()
  origin.send(head('HTTP/1.1 200 OK', 'Content-Type: text/event-stream'))
  await sleep(700)
  origin.send('data: late\n\n')
  expect((await client.received('data: late')).status).toBe(200)
})

test('a head that never ends gives 408, and a silent connection is closed', async () => {
  const relay = await startRelay({ timeouts: { client: '100.5ms' } })
  const [slow, silent] = [relay.open('GET / HTTP/1.1\r\nHost'), relay.open()]
  expect((await slow.closed()).status).toBe(408)
  await silent.closed()
})

test.each([
  ['part of the way', `${UPLOAD}part`, ''],
  ['after the go-ahead', EXPECTING, head('HTTP/1.1 100 Continue')],
])('a body that stalls %s gives 408', async (_name, request, answer) => {
  const { client, origin } = await (await startRelay({ timeouts: { client: '300ms' } })).begin(request)
  await origin.send(answer).closed()
  await client.closed()
  expect(client.text).toContain('HTTP/1.1 408')
})

test('a refused request whose body never ends loses its connection', async () => {
  const relay = await startRelay({ timeouts: { client: '300ms' } })
  const client = relay.open(requestHead('POST /', `User-Agent: ${UA.gptbot}`, 'Transfer-Encoding: chunked'))
  const trickle = setInterval(() => client.send('1\r\na\r\n'), 10)
  onTestFinished(() => clearInterval(trickle))
  expect((await client.closed()).status).toBe(403)
})

test('a client that stops reading is cut off, and so is its origin', async () => {
  const { client, origin } = await (await startRelay({ timeouts: { client: '300ms' } })).begin()
  client.socket.pause()
  await origin.send(ok('a'.repeat(24_000_000))).closed()
  client.socket.resume()
  expect((await client.closed()).body.length).toBeLessThan(24_000_000)
})

test("a client that does not read the gate's own replies is cut off", async () => {
  const robots = folderWith({ 'robots.txt': `# ${'a'.repeat(1_000_000)}\n` })
  const relay = await startRelay({ robots, timeouts: { client: '300ms' } })
  relay.open(requestHead('GET /robots.txt').repeat(40)).socket.pause()
  await eventually(() => expect(relay.finished).not.toEqual([]))
  await eventually(() => expect(relay.proxy.sockets.size).toBe(0))
  expect(relay.finished.length).toBeLessThan(40)
})

test('a slow but steady client outlasts the timeouts, sending and reading', async () => {
  const relay = await startRelay({ timeouts: { client: '1s', firstByte: '1s' } })
  const reader = await relay.begin(requestHead('GET /', 'Connection: close'))
  const sender = await relay.begin(requestHead('POST /', 'Content-Length: 15'))
  const { socket } = reader.client
  socket.on('data', () => setTimeout(() => socket.resume(), 4, socket.pause()))
  reader.origin.send(ok('a'.repeat(24_000_000)))
  for (let sent = 0; sent < 15; sent++) await sleep(100, sender.client.send('a'))
  sender.origin.send(ok())
  expect((await sender.client.received()).status).toBe(200)
  expect((await reader.client.closed()).body.length).toBe(24_000_000)
})
