import { type ClientRequest, type IncomingMessage, request, type ServerResponse } from 'node:http'
import type { Socket } from 'node:net'
import type { ProxyConfig } from '../config/schema.js'
import type { Decision, Reply } from '../gate/decision.js'
import type { Gate } from '../gate/gate.js'
import { plainReply } from '../gate/replies.js'
import { MAX_HEADER_BYTES, OriginTimeout } from '../policy/origin-socket.js'
import { hasBody, headersForClient, headersForOrigin, pairsOf, rawHead } from './headers.js'
import { type GateRequest, wantsWebSocket } from './listener.js'
import type { OriginPool } from './origin-pool.js'
import type { Tunnels } from './tunnels.js'

export interface ExchangeObserver {
  /** `bytes` counts the response's body. */
  finished(decision: Decision, status: number, bytes: number): void
  originFailed(error: Error): void
}

/** What exchanges share. */
export interface Route {
  readonly config: ProxyConfig
  readonly gate: Gate
  readonly pool: OriginPool
  readonly tunnels: Tunnels
  readonly observer: ExchangeObserver
}

const BAD_GATEWAY = plainReply(502, Buffer.from('Bad gateway: the site is not answering.\n'))
const GATEWAY_TIMEOUT = plainReply(504, Buffer.from('Gateway timeout: the site took too long to answer.\n'))
const REQUEST_TIMEOUT = plainReply(408, Buffer.from('The request took too long to arrive.\n'), {
  Connection: 'close',
})
/** nginx's status for a client that left before it was answered. */
const CLIENT_LEFT = 499
const IDEMPOTENT: ReadonlySet<string> = new Set(['GET', 'HEAD', 'OPTIONS', 'TRACE', 'PUT', 'DELETE'])
const NOTHING = Buffer.alloc(0)

/** One request: answered by the gate, or relayed to the origin and back. */
export class Exchange {
  private outgoing: ClientRequest | undefined
  private incoming: IncomingMessage | undefined
  /** Runs while the request waits on the client for more body, or on the origin. */
  private requestTimer: NodeJS.Timeout | undefined
  /** Runs while the client is not taking the response. */
  private drainTimer: NodeJS.Timeout | undefined
  private status = CLIENT_LEFT
  private bytes = 0
  private done = false

  constructor(
    private readonly req: GateRequest,
    private readonly res: ServerResponse,
    private readonly decision: Decision,
    private readonly route: Route,
  ) {}

  start(): void {
    const { req, decision } = this
    if (req.socket.destroyed) return this.finish()
    if (decision.reply) {
      this.reply(decision.reply)
      return this.finish()
    }
    this.res.on('close', () => this.finish())
    const canRetry = !hasBody(req) && IDEMPOTENT.has(decision.request.method)
    const idle = this.route.pool.reuse(canRetry)
    this.send(idle ?? this.route.pool.open(), canRetry && idle !== undefined)
  }

  private send(socket: Socket, mayRetry: boolean): void {
    const { req, decision } = this
    const headers = headersForOrigin(req, decision, this.route.config.origin.host)
    const upgrading = wantsWebSocket(req)
    if (upgrading) headers.push('Upgrade', req.headers.upgrade as string)
    headers.push('Connection', upgrading ? 'Upgrade' : 'keep-alive')
    const readBefore = socket.bytesRead
    const outgoing = request({
      createConnection: () => socket,
      method: decision.request.method,
      path: decision.request.target,
      headers,
      maxHeaderSize: MAX_HEADER_BYTES,
    })
    this.outgoing = outgoing
    outgoing.maxHeadersCount = 0
    outgoing.on('response', (incoming) => this.receive(incoming))
    outgoing.on('information', (info) => this.inform(info.statusCode, info.statusMessage, info.rawHeaders))
    outgoing.on('upgrade', (handshake, origin, early) => this.tunnel(handshake, origin, early))
    outgoing.on('error', (error) => {
      if (this.done || this.res.headersSent || this.incoming) return
      // The origin closed an idle connection just as we took it.
      const wasStale = mayRetry && socket.bytesRead === readBefore && !(error instanceof OriginTimeout)
      if (wasStale) this.send(this.route.pool.open(), false)
      else this.fail(error)
    })
    if (hasBody(req)) this.upload(outgoing)
    else this.endRequest(outgoing)
  }

  private upload(outgoing: ClientRequest): void {
    const { req } = this
    const forward = (chunk: Buffer): void => {
      if (outgoing.write(chunk)) return this.awaitClient()
      req.pause()
      this.awaitOrigin()
    }
    const end = (): void => {
      if (req.rawTrailers.length > 0) outgoing.addTrailers(pairsOf(req.rawTrailers))
      this.endRequest(outgoing)
    }
    outgoing.on('drain', () => {
      req.resume()
      if (!req.readableEnded) this.awaitClient()
    })
    // What the origin will not take is read and dropped, or the client could not see its answer.
    outgoing.on('close', () => req.off('data', forward).off('end', end).resume())
    outgoing.write(NOTHING)
    req.on('data', forward).on('end', end)
    this.awaitClient()
  }

  private endRequest(outgoing: ClientRequest): void {
    outgoing.end()
    this.awaitOrigin()
  }

  private awaitOrigin(): void {
    clearTimeout(this.requestTimer)
    // Once the response has begun no deadline applies: an event stream may be silent for hours.
    if (this.incoming) return
    const giveUp = (): unknown => this.outgoing?.destroy(new OriginTimeout('no answer in time'))
    this.requestTimer = setTimeout(giveUp, this.route.config.timeouts.firstByte)
  }

  private awaitClient(): void {
    clearTimeout(this.requestTimer)
    if (this.incoming) return
    this.requestTimer = setTimeout(() => this.reply(REQUEST_TIMEOUT), this.route.config.timeouts.client)
  }

  private inform(status: number, reason: string, headers: string[]): void {
    if (this.req.httpVersionMinor === 0) return
    if (status === 100) this.res.writeContinue()
    else this.res.socket?.write(rawHead(status, reason, headers))
  }

  private tunnel(handshake: IncomingMessage, origin: Socket, early: Buffer): void {
    if (!wantsWebSocket(this.req)) {
      origin.destroy()
      return this.fail(new Error('it switched protocols unasked'))
    }
    this.outgoing = undefined
    this.status = 101
    this.res.detachSocket(this.req.socket)
    this.route.tunnels.open(this.req.socket, origin, handshake, early)
    this.finish()
  }

  private receive(incoming: IncomingMessage): void {
    const { res, decision } = this
    clearTimeout(this.requestTimer)
    if (res.headersSent) return
    this.incoming = incoming
    this.route.gate.review(decision, incoming.headers)
    if (decision.reply) return this.reply(decision.reply)
    try {
      res.sendDate = false
      res.writeHead(
        incoming.statusCode as number,
        incoming.statusMessage,
        headersForClient(incoming, this.req),
      )
    } catch (error) {
      return this.fail(error as Error)
    }
    this.status = res.statusCode
    // By the next tick Node has parsed the rest of this read, so a small response leaves in one write.
    process.nextTick(() => (incoming.complete ? this.end(incoming, incoming.read()) : this.stream(incoming)))
  }

  private stream(incoming: IncomingMessage): void {
    const { res } = this
    // flushHeaders would corrupt header bytes above 127.
    if (incoming.readableLength === 0) res.write(NOTHING)
    incoming.on('data', (chunk: Buffer) => {
      this.bytes += chunk.length
      if (res.write(chunk)) return
      incoming.pause()
      this.awaitDrain()
    })
    res.on('drain', () => {
      clearTimeout(this.drainTimer)
      incoming.resume()
    })
    incoming.on('end', () => this.end(incoming, null))
    incoming.on('error', () => res.destroy())
  }

  private end(incoming: IncomingMessage, last: Buffer | null): void {
    const { res } = this
    if (incoming.rawTrailers.length > 0) res.addTrailers(pairsOf(incoming.rawTrailers))
    this.bytes += last?.length ?? 0
    res.end(last)
    incoming.resume()
    if (res.writableLength > 0) this.awaitDrain()
  }

  private awaitDrain(): void {
    clearTimeout(this.drainTimer)
    this.drainTimer = setTimeout(() => this.res.destroy(), this.route.config.timeouts.client)
  }

  private fail(error: Error): void {
    this.route.observer.originFailed(error)
    this.reply(error instanceof OriginTimeout ? GATEWAY_TIMEOUT : BAD_GATEWAY)
  }

  private reply(reply: Reply): void {
    clearTimeout(this.requestTimer)
    this.status = reply.status
    this.bytes = this.req.method === 'HEAD' ? 0 : reply.body.length
    sendReply(this.res, reply)
    this.outgoing?.destroy()
  }

  private finish(): void {
    this.done = true
    clearTimeout(this.requestTimer)
    clearTimeout(this.drainTimer)
    if (!this.incoming?.complete || !this.outgoing?.writableEnded) this.outgoing?.destroy()
    this.route.observer.finished(this.decision, this.status, this.bytes)
  }
}

export function sendReply(res: ServerResponse, { status, headers, body }: Reply): void {
  res.sendDate = true
  res.statusMessage = ''
  res.writeHead(status, headers).end(body)
}
