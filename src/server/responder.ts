import type { IncomingMessage, InformationEvent, ServerResponse } from 'node:http'
import type { Socket } from 'node:net'
import type { Config } from '../config/schema.js'
import { pairsOf } from '../gate/app-headers.js'
import type { Reply } from '../gate/decision.js'
import { batched } from './batch.js'
import { INTERNAL_ERROR } from './failures.js'
import { hasBody, isEncrypted, speaksHttp11 } from './framing.js'
import { headersForClient, NOTHING, rawHead } from './headers.js'
import type { ExchangeObserver } from './route.js'

/** nginx's status for a client that left before it was answered. */
const CLIENT_LEFT = 499
/** An empty socket buffer takes this much in one write. */
const SMALL_BYTES = 16 * 1024

/** Writes one response to the client, at the client's pace, and sees to it that the response ends. */
export class Responder {
  status = CLIENT_LEFT
  /** Of the body. */
  bytes = 0
  /** The origin's response, for as long as its body is being passed on. */
  private source: IncomingMessage | undefined
  private begun = false
  /** Runs while the client is not taking the response. */
  private drainTimer: NodeJS.Timeout | undefined

  constructor(
    private readonly req: IncomingMessage,
    readonly res: ServerResponse,
    private readonly route: { readonly config: Config; readonly observer: ExchangeObserver },
  ) {}

  /** Not yet answered, and still can be. Node also hands over requests that follow a closing response. */
  get isOpen(): boolean {
    return !this.begun && this.req.socket.writable
  }

  /** Runs a step of this request. If it throws, the client gets 500 or a cut response, and nobody else suffers. */
  guard<T, A extends unknown[]>(owner: T, step: (this: T, ...args: A) => void, ...args: A): void {
    try {
      step.apply(owner, args)
    } catch (error) {
      this.abandon(error as Error)
    }
  }

  abandon(error: Error): void {
    if (this.source || (this.isOpen && this.res.headersSent)) this.res.destroy()
    else this.reply(INTERNAL_ERROR)
    this.route.observer.faulted(error)
  }

  reply({ status, headers, body }: Reply): void {
    if (!this.isOpen) return
    const { res } = this
    // A head that Node refused to write leaves these behind.
    res.sendDate = true
    res.statusMessage = ''
    res.writeHead(status, headers)
    this.begin(status)
    this.end(this.req.method === 'HEAD' ? null : body)
  }

  inform({ statusCode, statusMessage, rawHeaders }: InformationEvent): void {
    if (!this.isOpen || !speaksHttp11(this.req)) return
    if (statusCode === 100) this.res.writeContinue()
    else this.req.socket.write(rawHead(statusCode, statusMessage, rawHeaders))
  }

  /** Gives up the connection, to a tunnel. */
  handOver(): Socket {
    this.begin(101)
    this.res.detachSocket(this.req.socket)
    return this.req.socket
  }

  /**
   * Passes the origin's response on, with `added` headers. `held` is the start of its body, already read.
   * Returns Node's objection, if it will not write that head.
   */
  relay(incoming: IncomingMessage, added: readonly string[], held?: Buffer): Error | undefined {
    if (!this.isOpen) return undefined
    const { res } = this
    const headers = headersForClient(incoming, this.req, added)
    res.sendDate = false
    try {
      res.writeHead(incoming.statusCode as number, incoming.statusMessage, headers)
    } catch (error) {
      return error as Error
    }
    this.begin(res.statusCode)
    this.source = incoming
    // By then Node has parsed the rest of this read, so a small response leaves in one write.
    batched(() => this.guard(this, this.relayBody, incoming, held))
    return undefined
  }

  /** If the origin's body is unfinished, the client gets what arrived and then sees that it was cut short. */
  breakOff(): void {
    const { source, res } = this
    const { socket } = this.req
    if (!source || source.complete || socket.destroyed) return
    this.source = undefined
    const rest: Buffer = source.removeAllListeners('data').read() ?? NOTHING
    this.bytes += rest.length
    // Where the body ends with the connection, only a reset tells a part from the whole.
    const isFramed = res.chunkedEncoding || source.headers['content-length'] !== undefined
    const canReset = !isEncrypted(this.req) && socket.remotePort !== undefined
    res.write(rest, () =>
      isFramed || !canReset || socket.destroyed ? socket.destroy() : socket.resetAndDestroy(),
    )
    this.awaitDrain()
    this.route.observer.originFailed(new Error('its response broke off'))
  }

  private begin(status: number): void {
    this.begun = true
    this.status = status
  }

  private relayBody(incoming: IncomingMessage, held: Buffer | undefined): void {
    if (!this.source) return
    const { res } = this
    if (held) {
      this.bytes += held.length
      res.write(held)
    }
    if (incoming.complete) return this.endRelay(incoming, incoming.read())
    if (incoming.destroyed) return this.breakOff()
    // flushHeaders would corrupt header bytes above 127.
    if (incoming.readableLength === 0) res.write(NOTHING)
    incoming.on('data', (chunk: Buffer) => {
      this.bytes += chunk.length
      if (res.write(chunk)) return
      incoming.pause()
      this.awaitDrain()
    })
    res.on('drain', () => {
      if (!this.source) return
      clearTimeout(this.drainTimer)
      incoming.resume()
    })
    incoming.on('end', () => this.guard(this, this.endRelay, incoming, null))
    incoming.on('error', () => this.guard(this, this.breakOff)).resume()
  }

  private endRelay(incoming: IncomingMessage, last: Buffer | null): void {
    if (!this.source) return
    if (incoming.rawTrailers.length > 0) this.res.addTrailers(pairsOf(incoming.rawTrailers))
    this.end(last)
    this.source = undefined
  }

  private end(last: Buffer | null): void {
    const { req, res } = this
    const size = last?.length ?? 0
    this.bytes += size
    // At shutdown Node takes an ended response for an idle connection, even with its tail unsent.
    if (size > SMALL_BYTES || res.writableLength > 0) res.write(last ?? NOTHING, () => res.end())
    else res.end(last)
    if (res.writableLength > 0) this.awaitDrain()
    if (!req.complete && hasBody(req)) this.limitLeftover()
  }

  private awaitDrain(): void {
    if (this.req.socket.destroyed) return
    if (this.drainTimer) clearTimeout(this.drainTimer)
    else this.res.once('close', () => clearTimeout(this.drainTimer))
    this.drainTimer = setTimeout(() => this.res.destroy(), this.route.config.timeouts.client)
  }

  /** The rest of an answered request's body is read and dropped, but not for ever. */
  private limitLeftover(): void {
    const { req } = this
    const { socket } = req
    if (socket.destroyed) return
    const timer = setTimeout(() => socket.destroy(), this.route.config.timeouts.client)
    const stop = (): void => {
      clearTimeout(timer)
      socket.off('close', stop)
    }
    socket.on('close', stop)
    req.on('end', stop)
  }
}
