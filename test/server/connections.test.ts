import { createServer } from 'node:net'
import { describe, expect, test, vi } from 'vitest'
import { UA } from '../support/agents.js'
import { listen, startOrigin } from '../support/http.js'
import { startProxy } from '../support/proxy.js'
import { dial, eventually, GET, head, ok, requestHead, startRelay, startRelayTo } from '../support/wire.js'

const BEGUN = `${head('HTTP/1.1 200 OK', 'Content-Length: 90000000')}part`
const statuses = ({ text }) => [...text.matchAll(/HTTP\/1\.1 (\d+)/g)].map(([, status]) => Number(status))

/** A relay whose next request, already sent, has gone down a connection that was used before. */
async function reusing(request) {
  const relay = await startRelay()
  const { client, origin } = await relay.begin()
  origin.send(ok())
  await client.received()
  client.text = origin.text = ''
  client.send(request)
  await origin.received()
  return { relay, client, origin }
}

describe('connections to the origin', () => {
  test('one serves request after request', async () => {
    const origin = await startOrigin({
      '/empty': 204,
      '/same': 304,
      '/large': 'a'.repeat(1_000_000),
      '/upload': (request, response) => request.resume().on('end', () => response.end()),
    })
    const relay = await startRelayTo(origin.url)
    for (const [path, how] of [
      ['/'],
      ['/upload', { method: 'POST', body: 'a' }],
      ['/empty'],
      ['/same'],
      ['/large'],
      ['/'],
    ]) {
      await relay.get(path, how)
    }
    expect(origin.requests).toHaveLength(6)
    expect(new Set(origin.requests.map(({ socket }) => socket)).size).toBe(1)
  })

  test.each([
    ['closes while idle', ok(), (origin) => origin.socket.end()],
    ['speaks while idle', ok(), (origin) => origin.send(ok())],
    ['is said to be closing', head('HTTP/1.1 200 OK', 'Connection: close', 'Content-Length: 0'), () => {}],
  ])('one that %s is not used again', async (_name, answer, then) => {
    const relay = await startRelay()
    const { client, origin } = await relay.begin()
    origin.send(answer)
    await client.received()
    then(origin)
    await origin.closed()
    const next = await relay.begin(requestHead('POST /'))
    next.origin.send(ok())
    expect((await next.client.received()).status).toBe(200)
  })

  test.each([
    [200, (origin) => origin.send(ok())],
    [502, (origin) => origin.socket.destroy()],
  ])('a GET that meets a stale one is sent once more, and gives %i', async (status, second) => {
    const { relay, client, origin } = await reusing(GET)
    origin.socket.destroy()
    second(await relay.accepted(1))
    expect((await client.received()).status).toBe(status)
    expect(relay.origins).toHaveLength(2)
  })

  test.each([
    ['a POST', requestHead('POST /'), ''],
    ['a PUT with a body', `${requestHead('PUT /', 'Content-Length: 1')}a`, ''],
    ['a GET whose answer had begun', GET, 'HTTP/1.1 2'],
  ])('%s is never sent twice', async (_name, request, answer) => {
    const { relay, client, origin } = await reusing(request)
    origin.send(answer).socket.end()
    expect((await client.received()).status).toBe(502)
    expect(relay.origins).toHaveLength(1)
  })

  test('200 open requests do not hold up the next', async () => {
    const relay = await startRelay()
    for (let count = 0; count < 200; count++) relay.open(GET)
    await eventually(() => expect(relay.origins).toHaveLength(200))
    const { client, origin } = await relay.begin()
    origin.send(ok())
    expect((await client.received()).status).toBe(200)
  })
})

describe('pipelined requests', () => {
  test('are judged one by one and answered in order', async () => {
    const origin = await startOrigin({}, (request, response) =>
      request.resume().on('end', () => response.end(request.url)),
    )
    const client = (await startRelayTo(origin.url)).open(
      requestHead('GET /a') +
        requestHead('GET /b', `User-Agent: ${UA.gptbot}`, `Content-Length: ${GET.length}`) +
        GET +
        `${requestHead('POST /c', 'Content-Length: 2')}hi` +
        requestHead('GET /d', 'Connection: close'),
    )
    await client.closed()
    expect(statuses(client)).toEqual([200, 403, 200, 200])
    expect(origin.requests.map(({ url }) => url)).toEqual(['/a', '/c', '/d'])
  })

  test('wait their turn, and are dropped with their client', async () => {
    const relay = await startRelay()
    const { client, origin } = await relay.begin(GET.repeat(50))
    client.socket.destroy()
    expect((await origin.closed()).body).toBe('')
    expect(relay.origins).toHaveLength(1)
  })

  test('by the thousand lose their connection', async () => {
    const client = (await startRelay()).open(GET.repeat(1100))
    await client.closed()
    expect(client.text).toBe('')
  })
})

describe('a client that leaves', () => {
  const WEBSOCKET = requestHead('GET /', 'Connection: Upgrade', 'Upgrade: websocket')
  const UPLOAD = `${requestHead('POST /', 'Content-Length: 9')}part`
  const TIMEOUT_MS = 77_000

  /** Counts the running timers that have the length of this test's timeouts. */
  function watchTimers() {
    const set = vi.spyOn(globalThis, 'setTimeout')
    const clear = vi.spyOn(globalThis, 'clearTimeout')
    set.mockClear()
    return () =>
      set.mock.results.filter(
        ({ value }, index) =>
          set.mock.calls[index][1] === TIMEOUT_MS && !clear.mock.calls.some(([timer]) => timer === value),
      ).length
  }

  describe.each(['destroy', 'resetAndDestroy'])('by %s', (leave) => {
    test.each([
      ['mid-upload', UPLOAD, '', 499],
      ['before the response', GET, '', 499],
      ['before a WebSocket opens', WEBSOCKET, '', 499],
      ['mid-response', GET, BEGUN, 200],
      ['with the response backed up', GET, BEGUN + 'a'.repeat(16_000_000), 200],
      ['answered but still uploading', UPLOAD, ok('part'), 200],
    ])('%s leaves no connection or timer', async (name, request, answer, status) => {
      const relay = await startRelay({ timeouts: { firstByte: '77s', client: '77s' } })
      const running = watchTimers()
      const { client, origin } = await relay.begin(request)
      if (name.includes('backed up')) client.socket.pause()
      origin.send(answer)
      if (name === 'mid-response') await client.received('part')
      else await eventually(() => expect(running()).toBe(1))
      if (answer) await eventually(() => expect(client.socket.bytesRead).toBeGreaterThan(0))
      client.socket[leave]()
      await origin.closed()
      await eventually(() => expect(running()).toBe(0))
      expect(relay.finished.map((each) => each.status)).toEqual([status])
      expect(relay.origins).toHaveLength(1)
    })
  })

  test('while the rules are being fetched is not relayed', async () => {
    const held = []
    const origin = await startOrigin({ '/robots.txt': (_request, response) => held.push(response) })
    const gate = await startProxy({ origin: origin.url })
    const client = dial(gate.port).send(requestHead('GET /', `User-Agent: ${UA.gptbot}`))
    await eventually(() => expect(held).toHaveLength(1))
    client.socket.end()
    await client.closed()
    held[0].end()
    await eventually(() => expect(gate.finished).toMatchObject([{ status: 499 }]))
    expect(origin.requests).toEqual([])
  })
})

test('an origin that leads back to the gate gives 508', async () => {
  const detour = createServer((socket) => {
    const back = dial(gate.port).socket
    socket
      .on('error', () => {})
      .pipe(back)
      .pipe(socket)
  })
  const gate = await startProxy({ origin: `http://127.0.0.1:${await listen(detour)}` })
  const looped = vi.spyOn(gate.proxy.observer, 'looped')
  expect((await gate.get('/')).status).toBe(508)
  await eventually(() => expect(looped).toHaveBeenCalled())
})
