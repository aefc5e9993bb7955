// Raw sockets for both ends of the relay. Text is latin1, so one character is one byte.
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { expect, onTestFinished, vi } from 'vitest'
import { folderWith } from './files.js'
import { listen } from './http.js'
import { startProxy } from './proxy.js'

export const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 5 })

/** A head from its lines. */
export const head = (...lines) => `${lines.join('\r\n')}\r\n\r\n`
export const requestHead = (line, ...fields) => head(`${line} HTTP/1.1`, 'Host: site.test', ...fields)
export const GET = requestHead('GET /')
export const ok = (body = 'ok') => head('HTTP/1.1 200 OK', `Content-Length: ${body.length}`) + body
export const utf8 = (text) => Buffer.from(text).toString('latin1')

/** The first message in `text`. `body` is all that follows its head. */
export function parse(text) {
  const end = text.indexOf('\r\n\r\n')
  const [line, ...fields] = text.slice(0, end).split('\r\n')
  return { line, status: Number(line.split(' ')[1]), fields, body: text.slice(end + 4) }
}

/** One end of a connection, with everything that it has received. */
export class Wire {
  text = ''
  isClosed = false
  error = undefined

  constructor(socket) {
    this.socket = socket
    socket.on('data', (bytes) => {
      this.text += bytes.toString('latin1')
    })
    socket.on('error', (error) => {
      this.error = error
    })
    socket.on('close', () => {
      this.isClosed = true
    })
  }

  send(text) {
    this.socket.write(text, 'latin1')
    return this
  }

  /** Resolves to the first message, once `wanted` has arrived. */
  async received(wanted = '\r\n\r\n') {
    await eventually(() => expect(this.text).toMatch(wanted))
    return parse(this.text)
  }

  async closed() {
    await eventually(() => expect(this.isClosed, 'the connection is closed').toBe(true))
    return parse(this.text)
  }
}

export function dial(port, options) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true, ...options })
  onTestFinished(() => void socket.destroy())
  return new Wire(socket)
}

/** The proxy with its rules on disk, so that the origin sees only what the test sends. */
export async function startRelayTo(origin, options = {}) {
  const robots = folderWith({ 'robots.txt': 'User-agent: *\nDisallow: /\n' })
  const gate = await startProxy({ origin, robots, ...options })
  return { ...gate, open: (text = '', how = {}) => dial(gate.port, how).send(text) }
}

/** The proxy before an origin that the test plays by hand. */
export async function startRelay(options) {
  const origins = []
  const server = createServer({ noDelay: true }, (socket) => origins.push(new Wire(socket)))
  const relay = await startRelayTo(`http://127.0.0.1:${await listen(server)}`, options)

  /** The origin's end of its nth connection, once a head has come down it. */
  async function accepted(index = 0) {
    while (!origins[index]) await once(server, 'connection')
    await origins[index].received()
    return origins[index]
  }

  /** Sends a request, and resolves to both ends once it has reached the origin on a new connection. */
  async function begin(request = GET, how = {}) {
    const next = origins.length
    const client = relay.open(request, how)
    return { client, origin: await accepted(next) }
  }

  return { ...relay, server, origins, accepted, begin }
}
