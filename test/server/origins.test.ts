import { once } from 'node:events'
import { createServer } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { certificateFor } from '../support/certificate.js'
import { fileWith, folderWith } from '../support/files.js'
import { listen } from '../support/http.js'
import { startRelayTo } from '../support/wire.js'

const VISITOR = { headers: { Host: 'visitor.test' } }

async function secureRelay({ certified, dialled = '127.0.0.1', serverName = undefined, trusted = true }) {
  const pair = certificateFor(certified)
  const seen = []
  const server = createSecureServer(pair, (request, response) => {
    seen.push({ sni: request.socket.servername, host: request.headers.host, port: request.socket.remotePort })
    request.resume().on('end', () => response.end('secret'))
  })
  const originTls = {
    ...(serverName && { serverName }),
    ...(trusted && { ca: fileWith('ca.pem', pair.cert) }),
  }
  return { seen, ...(await startRelayTo(`https://${dialled}:${await listen(server)}`, { originTls })) }
}

test.each([
  [{ certified: 'localhost', dialled: 'localhost' }, 'localhost'],
  [{ certified: '127.0.0.1' }, false],
  [{ certified: 'origin.test', serverName: 'origin.test' }, 'origin.test'],
  [{ certified: '192.0.2.1', serverName: '192.0.2.1' }, false],
  [{ certified: '192.0.2.1', dialled: 'localhost', serverName: '192.0.2.1' }, false],
])('https %j is reached with SNI %s, and the connection is reused', async (setup, sni) => {
  const relay = await secureRelay(setup)
  for (const how of [{}, {}, { method: 'PUT', body: 'a'.repeat(200_000) }]) {
    expect((await relay.get('/', { ...VISITOR, ...how })).text).toBe('secret')
  }
  expect(relay.seen).toMatchObject(Array(3).fill({ sni, host: 'visitor.test' }))
  expect(relay.seen[1].port).toBe(relay.seen[0].port)
})

test.each([
  { certified: '127.0.0.1', trusted: false },
  { certified: 'visitor.test' },
  { certified: '127.0.0.1', serverName: 'origin.test' },
  { certified: '127.0.0.1', serverName: '192.0.2.1' },
])('https %j is refused, and is sent nothing', async (setup) => {
  const relay = await secureRelay(setup)
  expect((await relay.get('/', VISITOR)).status).toBe(502)
  expect(relay.seen).toEqual([])
})

test('a unix socket is reached once it exists, and its path is not shown before', async () => {
  const path = join(folderWith(), 'site.sock')
  const relay = await startRelayTo(`unix:${path}`)
  expect(await relay.get('/')).toMatchObject({ status: 502, text: expect.not.stringContaining('.sock') })
  const server = createServer((request, response) => response.end(request.headers.host))
  onTestFinished(() => void server.close())
  await once(server.listen(path), 'listening')
  expect((await relay.get('/', VISITOR)).text).toBe('visitor.test')
})
