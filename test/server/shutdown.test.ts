import { expect, test } from 'vitest'
import { spawnGate } from '../support/cli.js'
import { folderWith } from '../support/files.js'
import { startOrigin } from '../support/http.js'
import { dial, eventually, GET, head, ok, requestHead, startRelay } from '../support/wire.js'

const PATIENT = { timeouts: { shutdown: '25s' } }

test('requests in flight finish, while idle connections and tunnels close', async () => {
  const relay = await startRelay(PATIENT)
  const unused = relay.open()
  const halfway = relay.open(GET.slice(0, -2))
  const busy = await relay.begin()
  const tunnel = await relay.begin(requestHead('GET /', 'Connection: Upgrade', 'Upgrade: websocket'))
  const idle = await relay.begin()
  tunnel.origin.send(head('HTTP/1.1 101 Switching', 'Connection: Upgrade', 'Upgrade: websocket'))
  idle.origin.send(ok())
  await Promise.all([tunnel.client.received(), idle.client.received()])

  const closed = relay.proxy.close()
  await Promise.all([unused, idle.client, tunnel.client, tunnel.origin].map((wire) => wire.closed()))
  const late = relay.open(GET)
  await late.closed()
  expect(late.error.code).toBe('ECONNREFUSED')

  halfway.send('X-Last: 1\r\n\r\n')
  const fields = ['Set-Cookie: a', 'Content-Length: 0', 'set-cookie: b']
  await idle.origin.received('X-Last')
  idle.origin.send(head('HTTP/1.1 200 OK', ...fields))
  expect((await halfway.closed()).fields).toEqual([...fields, 'Connection: close'])

  busy.origin.send(ok('finished'))
  expect((await busy.client.closed()).body).toBe('finished')
  await closed
  await Promise.all([idle.origin.closed(), busy.origin.closed()])
})

test('a response that is written but not yet sent is not cut', async () => {
  const size = 2_000_000
  const relay = await startRelay({ ...PATIENT, robots: folderWith({ 'robots.txt': '#'.repeat(size) }) })
  const idle = relay.open()
  const client = relay.open(requestHead('GET /robots.txt').repeat(8))
  client.socket.pause()
  await eventually(() => expect([...relay.proxy.sockets].some((each) => each.writableLength > 0)).toBe(true))
  const closed = relay.proxy.close()
  await idle.closed()
  client.socket.resume()
  await Promise.all([closed, client.closed()])
  expect(client.text.split('\r\n\r\n').at(-1).length).toBe(size)
})

test('what is still open at the deadline is cut', async () => {
  const relay = await startRelay({ timeouts: { shutdown: '100ms' } })
  const { client, origin } = await relay.begin()
  await relay.proxy.close()
  await Promise.all([client.closed(), origin.closed()])
  expect(client.text).toBe('')
})

test('on SIGTERM the process finishes its requests and exits 0', async () => {
  const held = []
  const origin = await startOrigin({ '/slow': (_request, response) => held.push(response) })
  const gate = await spawnGate([origin.url, '--offline'])
  const idle = dial(Number(new URL(gate.url).port)).send(GET)
  const answer = gate.get('/slow')
  await idle.received('page')
  await eventually(() => expect(held).toHaveLength(1))
  gate.child.kill('SIGTERM')
  await idle.closed()
  held[0].end('finished')
  expect((await answer).text).toBe('finished')
  expect(await gate.exited).toBe(0)
})
