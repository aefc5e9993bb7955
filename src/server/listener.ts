import { type IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http'
import type { Socket } from 'node:net'
import type { SecureContextOptions } from 'node:tls'
import Fastify, { type FastifyInstance } from 'fastify'
import { MAX_HEADER_BYTES } from '../policy/origin-socket.js'
import { batched } from './batch.js'
import { headersOf } from './fields.js'
import { hasBody, namesWebSocket } from './framing.js'

/**
 * Node diverts every request that has an Upgrade header once anything listens for upgrades, and a POST
 * with `Upgrade: h2c` then hangs. This makes it divert only WebSocket handshakes, and CONNECT.
 */
export class GateRequest extends IncomingMessage {
  /** The target as written. Fastify keeps it here when it rewrites the URL. */
  originalUrl = ''
  declare private asksToUpgrade: boolean
  private fields: IncomingHttpHeaders | undefined

  // @ts-expect-error Node has an accessor here, where its types have a property.
  override get headers(): IncomingHttpHeaders {
    this.fields ??= headersOf(this.rawHeaders)
    return this.fields
  }

  /** Node drains each request after its response. With no body to drain, that is five ticks for nothing. */
  override resume(): this {
    return hasBody(this) ? super.resume() : this
  }

  set upgrade(asks: boolean) {
    this.asksToUpgrade = asks
  }

  get upgrade(): boolean {
    if (!this.asksToUpgrade) return false
    if (this.method === 'CONNECT') return true
    return this.method === 'GET' && !hasBody(this) && namesWebSocket(this)
  }
}

export const wantsWebSocket = (request: GateRequest): boolean => request.upgrade

export type Handler = (request: GateRequest, response: ServerResponse) => void

/** Above the 64 KiB of one read, or every read of a large body would pause the origin. */
const WRITE_BUFFER_BYTES = 80 * 1024
const HANDSHAKE_MS = 10_000
const MAX_PIPELINED = 1024
const waiting = new WeakMap<Socket, number>()

/** Pipelined requests go to the origin one at a time, so one connection cannot open a thousand. */
function awaitTurn(request: GateRequest, response: ServerResponse, handle: Handler): void {
  const { socket } = request
  const ahead = waiting.get(socket) ?? 0
  if (ahead >= MAX_PIPELINED) socket.destroy()
  waiting.set(socket, ahead + 1)
  response.once('socket', () => {
    waiting.set(socket, (waiting.get(socket) as number) - 1)
    batched(() => handle(request, response))
  })
}

/** A Fastify server that hands every request to `handle` before anything routes or parses it. */
export function createListener(handle: Handler, tls?: SecureContextOptions): FastifyInstance {
  const options = {
    IncomingMessage: GateRequest,
    maxHeaderSize: MAX_HEADER_BYTES,
    highWaterMark: WRITE_BUFFER_BYTES,
    connectionsCheckingInterval: 1000,
  }
  const app = Fastify({
    ...(tls ? { https: { ...options, ...tls, handshakeTimeout: HANDSHAKE_MS } } : { http: options }),
    // The router refuses targets such as /%zz that origins accept.
    rewriteUrl: () => '/',
    return503OnClosing: false,
    forceCloseConnections: 'idle',
  })
  app.addHook('onRequest', (request, reply) => {
    reply.hijack()
    if (reply.raw.socket) batched(() => handle(request.raw as GateRequest, reply.raw))
    else awaitTurn(request.raw as GateRequest, reply.raw, handle)
  })
  // Never reached. Without a route Fastify would take its slower not-found path.
  app.all('/', () => {})

  const { server } = app
  // By default Node silently drops fields past the thousandth, a Content-Length among them.
  server.maxHeadersCount = 0
  // Fastify's handler would write its 400 into the middle of a response. Node's own does not.
  server.removeAllListeners('clientError')
  server.on('checkContinue', (request, response) => server.emit('request', request, response))
  server.on('upgrade', (request: IncomingMessage, socket: Socket, head: Buffer) => {
    socket.on('error', () => socket.destroy())
    if (head.length > 0) socket.unshift(head)
    const response = new ServerResponse(request)
    response.shouldKeepAlive = false
    try {
      response.assignSocket(socket)
    } catch {
      // It was pipelined behind a response that is still being written.
      return socket.destroy()
    }
    // Node's server has let go of this socket, and no longer passes its events on.
    socket.on('drain', () => response.emit('drain'))
    socket.on('end', () => socket.destroySoon())
    response.on('finish', () => socket.destroySoon())
    return server.emit('request', request, response)
  })
  return app
}
