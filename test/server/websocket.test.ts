import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { WebSocket, WebSocketServer } from 'ws'
import { UA } from '../support/agents.js'
import { startOrigin } from '../support/http.js'
import { GET, head, requestHead, startRelay, startRelayTo } from '../support/wire.js'

const handshake = (...fields) =>
  requestHead('GET /ws', 'Connection: keep-alive, Upgrade', 'Upgrade: WebSocket', ...fields)
const SWITCHED = head('HTTP/1.1 101 Go On', 'upgrade: websocket', 'Connection: Upgrade', 'Set-Cookie: a=\xe9')

async function openTunnel(options = {}) {
  const { client, origin } = await (await startRelay(options)).begin(handshake())
  origin.send(SWITCHED)
  await client.received()
  return { client, origin }
}

test('the origin sees every header, picks the protocol and echoes', async () => {
  const origin = await startOrigin()
  const server = new WebSocketServer({ server: origin.server, handleProtocols: () => 'p2' })
  server.on('connection', (peer) => peer.on('message', (data) => peer.send(data)))
  const accepted = once(server, 'connection')
  const { url } = await startRelayTo(origin.url)
  const socket = new WebSocket(url.replace('http', 'ws'), ['p1', 'p2'], { headers: { 'X-Token': 't' } })
  await once(socket, 'open')
  const [peer, request] = await accepted
  expect(socket.protocol).toBe('p2')
  expect(request.headers).toMatchObject({ 'x-token': 't', 'x-robotgate-kind': 'tool' })
  const message = randomBytes(3_000_000)
  socket.send(message)
  expect(message.equals((await once(socket, 'message'))[0])).toBe(true)
  peer.close(4001)
  expect((await once(socket, 'close'))[0]).toBe(4001)
})

test('the 101 passes as it came, and early bytes wait for it', async () => {
  const { client, origin } = await (await startRelay()).begin(`${handshake()}early`)
  expect((await origin.received()).body).toBe('')
  origin.send(`${SWITCHED}hello`)
  await client.received('hello')
  expect(client.text).toBe(`${SWITCHED}hello`)
  expect((await origin.received('early')).body).toBe('early')
})

test("the origin's refusal is relayed whole, and opens no way round the gate", async () => {
  const { client, origin } = await (await startRelay()).begin(handshake() + GET)
  origin.send(head('HTTP/1.1 401 Unauthorized', 'Content-Length: 1000000') + 'a'.repeat(1_000_000))
  const { status, body } = await client.closed()
  expect([status, body.length]).toEqual([401, 1_000_000])
  expect((await origin.received()).body).toBe('')
})

test('a switch to another protocol gives 502', async () => {
  const { client, origin } = await (await startRelay()).begin(handshake())
  await origin.send(SWITCHED.replace('websocket', 'h2c')).closed()
  expect((await client.closed()).status).toBe(502)
})

test('a refused crawler never reaches the origin', async () => {
  const relay = await startRelay()
  expect((await relay.open(handshake(`User-Agent: ${UA.gptbot}`)).closed()).status).toBe(403)
  expect(relay.origins).toEqual([])
})

test('a handshake pipelined behind an unfinished response closes the connection', async () => {
  const { client, origin } = await (await startRelay()).begin()
  await client.send(handshake()).closed()
  expect((await origin.closed()).body).toBe('')
})

test('a quiet tunnel outlasts every timeout', async () => {
  const { client, origin } = await openTunnel({ timeouts: { client: '500ms', firstByte: '500ms' } })
  await sleep(1200)
  client.send('ping')
  expect((await origin.received('ping')).body).toBe('ping')
})

test.each([
  ['client', 'end', 'origin'],
  ['client', 'resetAndDestroy', 'origin'],
  ['origin', 'end', 'client'],
  ['origin', 'resetAndDestroy', 'client'],
])('when the %s leaves by %s, the %s is closed', async (leaver, leave, other) => {
  const ends = await openTunnel()
  ends[leaver].send('bye')
  await ends[other].received('bye')
  ends[leaver].socket[leave]()
  expect((await ends[other].closed()).body).toBe('bye')
})
