import {
  type Agent,
  type ClientRequest,
  type IncomingMessage,
  type InformationEvent,
  request,
} from 'node:http'
import type { Socket } from 'node:net'
import type { Decision } from '../gate/decision.js'
import { MAX_HEADER_BYTES, OriginTimeout } from '../policy/origin-socket.js'
import { readPastWriteErrors } from './early-answer.js'
import { hasBody } from './framing.js'
import { headersForOrigin, NOTHING, trailersForOrigin } from './headers.js'
import { type GateRequest, wantsWebSocket } from './listener.js'
import type { Responder } from './responder.js'
import type { Route } from './route.js'

const IDEMPOTENT: ReadonlySet<string> = new Set(['GET', 'HEAD', 'OPTIONS', 'TRACE', 'PUT', 'DELETE'])

/** The request to send, and who hears what came of it. */
export interface OriginListener {
  readonly req: GateRequest
  readonly responder: Responder
  readonly decision: Decision
  readonly route: Route
  receive(incoming: IncomingMessage): void
  upgrade(handshake: IncomingMessage, origin: Socket, early: Buffer): void
  /** Can also follow `receive`. */
  fail(error: Error): void
  clientStalled(): void
}

/** Carries a request and its body to the origin, and keeps time until the response begins. */
export class OriginRequest {
  readonly keepAlive = true
  private outgoing: ClientRequest | undefined
  /** Runs while the request waits on the client for more body, or on the origin. */
  private timer: NodeJS.Timeout | undefined
  /** Once the response has begun no deadline applies: an event stream may be silent for hours. */
  private waiting = true
  /** A reused connection, if the request may be sent again should it prove stale. */
  private doubtful: Socket | undefined
  private readBefore = 0

  constructor(private readonly listener: OriginListener) {}

  send(): void {
    const { req, responder, decision, route } = this.listener
    const headers = headersForOrigin(req, decision, route.config.origin.host)
    if (wantsWebSocket(req)) headers.push('Upgrade', req.headers.upgrade as string, 'Connection', 'Upgrade')
    const outgoing = request({
      agent: this as unknown as Agent,
      method: decision.request.method,
      path: decision.request.target,
      headers,
      maxHeaderSize: MAX_HEADER_BYTES,
    })
    this.outgoing = outgoing
    outgoing.maxHeadersCount = 0
    outgoing.on('response', (incoming) => responder.guard(this, this.receive, incoming))
    outgoing.on('information', (info) => responder.guard(this, this.inform, info))
    outgoing.on('error', (error) => responder.guard(this, this.fail, error))
    // Without a listener Node closes the connection at a 101, and reports no error.
    outgoing.on('upgrade', (head, origin, early) => responder.guard(this, this.upgrade, head, origin, early))
    if (hasBody(req)) this.upload(outgoing)
    else this.end(outgoing)
  }

  /** Closes the connection, unless it has already gone back to the pool or into a tunnel. */
  close(): void {
    this.stopWaiting()
    this.outgoing?.destroy()
  }

  /** With `keepAlive`, all that Node asks of an Agent. `createConnection` would cost a slow copy of the options. */
  addRequest(outgoing: ClientRequest): void {
    const { req, decision, route } = this.listener
    const uploads = hasBody(req)
    const canRetry = !uploads && IDEMPOTENT.has(decision.request.method)
    // A second try is never on a connection that may be stale too.
    const idle = this.outgoing === undefined ? route.pool.reuse(canRetry) : undefined
    this.doubtful = canRetry ? idle : undefined
    this.readBefore = this.doubtful?.bytesRead ?? 0
    const socket = idle ?? route.pool.open()
    if (uploads) readPastWriteErrors(socket)
    outgoing.onSocket(socket)
  }

  private upload(outgoing: ClientRequest): void {
    const { req, responder } = this.listener
    const forward = (chunk: Buffer): void => {
      if (outgoing.write(chunk)) return this.awaitClient()
      req.pause()
      this.awaitOrigin()
    }
    const end = (): void => responder.guard(this, this.endUpload, outgoing)
    outgoing.on('drain', () => {
      req.resume()
      if (!req.readableEnded) this.awaitClient()
    })
    // What the origin will not take is read and dropped, or the client could not see its answer.
    outgoing.on('close', () => req.off('data', forward).off('end', end).resume())
    outgoing.write(NOTHING)
    req.on('data', forward).on('end', end)
    if (req.headers.expect === undefined) this.awaitClient()
    else this.awaitOrigin()
  }

  private endUpload(outgoing: ClientRequest): void {
    const { req, decision } = this.listener
    if (req.rawTrailers.length > 0) outgoing.addTrailers(trailersForOrigin(req, decision))
    this.end(outgoing)
  }

  private end(outgoing: ClientRequest): void {
    outgoing.end()
    this.awaitOrigin()
  }

  private inform(info: InformationEvent): void {
    const { req, responder } = this.listener
    responder.inform(info)
    if (info.statusCode === 100 && !req.complete && !req.isPaused()) this.awaitClient()
  }

  private receive(incoming: IncomingMessage): void {
    this.stopWaiting()
    this.listener.receive(incoming)
  }

  private upgrade(handshake: IncomingMessage, origin: Socket, early: Buffer): void {
    this.outgoing = undefined
    this.listener.upgrade(handshake, origin, early)
  }

  private fail(error: Error): void {
    // The origin closed an idle connection just as we took it.
    const wasStale = this.doubtful?.bytesRead === this.readBefore
    if (wasStale && this.waiting) this.send()
    else this.listener.fail(error)
  }

  private awaitOrigin(): void {
    this.wait(this.originStalled, this.listener.route.config.timeouts.firstByte)
  }

  private awaitClient(): void {
    this.wait(this.clientStalled, this.listener.route.config.timeouts.client)
  }

  private originStalled(): void {
    this.listener.fail(new OriginTimeout('no answer in time'))
  }

  private clientStalled(): void {
    this.listener.clientStalled()
  }

  private wait(giveUp: (this: OriginRequest) => void, ms: number): void {
    clearTimeout(this.timer)
    if (this.waiting) this.timer = setTimeout(() => this.listener.responder.guard(this, giveUp), ms)
  }

  private stopWaiting(): void {
    this.waiting = false
    clearTimeout(this.timer)
  }
}
