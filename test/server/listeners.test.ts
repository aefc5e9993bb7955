import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { get as getHttp } from 'node:http'
import { get as getHttps } from 'node:https'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { describe, expect, test } from 'vitest'
import { WebSocket, WebSocketServer } from 'ws'
import { UA } from '../support/agents.js'
import { certificateFor } from '../support/certificate.js'
import { runCli, spawnCli, spawnGate } from '../support/cli.js'
import { folderWith } from '../support/files.js'
import { startOrigin } from '../support/http.js'

const responseTo = async (request) => (await once(request, 'response'))[0]

describe('a unix socket', () => {
  test('serves, counts as loopback, and is taken over after a crash but not from a living gate', async () => {
    const origin = await startOrigin({ '/robots.txt': 'User-agent: *\nDisallow: /' })
    const socketPath = join(folderWith(), 'gate.sock')
    const args = [origin.url, '--listen', `unix:${socketPath}`, '--trust-proxy', 'loopback']
    const first = spawnCli(args)
    await first.printed(/Per address/)
    expect(await runCli(args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('another program is listening'),
    })
    first.child.kill('SIGKILL')
    await first.exited

    const second = spawnCli(args)
    await second.printed(/listening on unix:[\s\S]*Per address/)
    const ask = (agent) =>
      responseTo(
        getHttp({
          socketPath,
          agent: false,
          headers: { 'User-Agent': agent, 'X-Forwarded-For': '198.51.100.7' },
        }),
      )
    expect(await text(await ask(UA.chrome))).toBe('page')
    expect((await ask(UA.gptbot)).statusCode).toBe(403)
    await second.printed(/"address":"198.51.100.7"/)
  })

  test('in a missing folder names the path and the remedy', async () => {
    const path = join(folderWith(), 'missing/gate.sock')
    const { code, stderr } = await runCli(['http://127.0.0.1:1', '--listen', `unix:${path}`])
    expect([code, stderr]).toEqual([
      2,
      expect.stringContaining(`unix:${path}: its folder must exist and be writable`),
    ])
  })

  test('is never put in the place of a file', async () => {
    const path = join(folderWith({ notes: 'keep' }), 'notes')
    expect((await runCli(['http://127.0.0.1:1', '--listen', `unix:${path}`])).code).toBe(2)
    expect(readFileSync(path, 'utf8')).toBe('keep')
  })
})

describe('TLS', () => {
  test('serves pages and WebSockets, tells the origin, and takes a renewed certificate but not a broken one', async () => {
    const origin = await startOrigin()
    new WebSocketServer({ server: origin.server }).on('connection', (socket) => socket.send('hello'))
    const [old, renewed] = [certificateFor('old.example'), certificateFor('new.example')]
    const folder = folderWith({
      'cert.pem': old.cert,
      'key.pem': old.key,
      'gate.yaml': 'tls: { cert: cert.pem, key: key.pem }',
    })
    const gate = await spawnGate([origin.url, '--config', join(folder, 'gate.yaml')])
    const ask = async (servername, { cert }) =>
      text(await responseTo(getHttps(gate.url, { servername, ca: cert, agent: false })))

    expect(await ask('old.example', old)).toBe('page')
    expect(origin.requests[0].headers['x-forwarded-proto']).toBe('https')
    const socket = new WebSocket(gate.url.replace('http', 'ws'), { servername: 'old.example', ca: old.cert })
    expect(String((await once(socket, 'message'))[0])).toBe('hello')
    socket.close()

    writeFileSync(join(folder, 'cert.pem'), renewed.cert)
    await gate.printed(/Not reloaded[\s\S]*are not a PEM certificate and its key/)
    expect(await ask('old.example', old)).toBe('page')
    writeFileSync(join(folder, 'key.pem'), renewed.key)
    await gate.printed(/Reloaded/)
    expect(await ask('new.example', renewed)).toBe('page')

    gate.child.kill('SIGTERM')
    expect(await gate.exited).toBe(0)
  })
})
