import type { ServerResponse } from 'node:http'
import type { AddressInfo, Socket } from 'node:net'
import type { ProxyConfig } from '../config/schema.js'
import type { Decision } from '../gate/decision.js'
import { Gate } from '../gate/gate.js'
import { plainReply } from '../gate/replies.js'
import { FETCH_HEADER, FETCH_MARK, LOOP_STATUS } from '../policy/http-source.js'
import { type Connect, connectorFor } from '../policy/origin-socket.js'
import { sourceFor } from '../policy/sources.js'
import { Exchange } from './exchange.js'
import { isAmbiguous } from './framing.js'
import { createListener, type GateRequest } from './listener.js'
import { OriginPool } from './origin-pool.js'
import { Responder } from './responder.js'
import type { ExchangeObserver, Route } from './route.js'
import { Tunnels } from './tunnels.js'

export interface ProxyObserver extends ExchangeObserver {
  /** One of our own requests came back to us. */
  looped(): void
}

const LOOP = plainReply(
  LOOP_STATUS,
  Buffer.from("Loop detected: the gate's origin leads back to the gate.\n"),
)
const AMBIGUOUS = plainReply(
  400,
  Buffer.from('The only Transfer-Encoding accepted is chunked, in HTTP/1.1.\n'),
  {
    Connection: 'close',
  },
)
/** A request that has been through a gate and this many proxies is going round in a circle. */
const MAX_HOPS = 20

const cameBack = ({ headers }: GateRequest): boolean =>
  headers[FETCH_HEADER] === FETCH_MARK ||
  (headers['x-robotgate-kind'] !== undefined &&
    String(headers['x-forwarded-for']).split(',').length > MAX_HOPS)

/** The gate as a reverse proxy. */
export class ReverseProxy {
  readonly gate: Gate
  private readonly app = createListener((request, response) => this.handle(request, response))
  private readonly tunnels = new Tunnels()
  private readonly sockets = new Set<Socket>()
  private route: Route

  constructor(
    config: ProxyConfig,
    private readonly observer: ProxyObserver,
  ) {
    this.gate = new Gate(config, sourceFor(config))
    this.route = this.routeFor(config, connectorFor(config.origin, config))
    this.app.server.on('connection', (socket: Socket) => {
      this.sockets.add(socket.once('close', () => this.sockets.delete(socket)))
    })
  }

  get config(): ProxyConfig {
    return this.route.config
  }

  /** Resolves to the URL that it listens on. */
  async listen(): Promise<string> {
    await this.app.listen({ ...this.config.listen, backlog: 4096 })
    const { address, port } = this.app.server.address() as AddressInfo
    return `http://${address.includes(':') ? `[${address}]` : address}:${port}`
  }

  /** Requests in flight finish under the config that they began with. */
  reconfigure(config: ProxyConfig): void {
    const source = sourceFor(config)
    const connect = connectorFor(config.origin, config)
    this.gate.reconfigure(config, source)
    this.route.pool.close()
    this.route = this.routeFor(config, connect)
  }

  /** Stops accepting, lets open requests finish for `timeouts.shutdown`, then cuts what is left. */
  async close(): Promise<void> {
    // Fastify closes last: while closing it sets a header, after which Node drops repeated ones from a head.
    const closed = new Promise((resolve) => this.app.server.close(resolve))
    const sweeper = setInterval(() => this.closeQuietConnections(), 50)
    const deadline = setTimeout(() => {
      for (const socket of this.sockets) socket.destroy()
    }, this.config.timeouts.shutdown)
    await closed
    clearInterval(sweeper)
    clearTimeout(deadline)
    this.route.pool.close()
    await this.app.close()
  }

  private closeQuietConnections(): void {
    this.app.server.closeIdleConnections()
    this.tunnels.closeAll()
    // Browsers open spare connections, which Node does not count as idle until they have been used.
    for (const socket of this.sockets) if (socket.bytesRead === 0) socket.destroy()
  }

  private routeFor(config: ProxyConfig, connect: Connect): Route {
    const pool = new OriginPool(connect)
    // Node aborts the process on a fraction.
    this.app.server.headersTimeout = Math.ceil(config.timeouts.client)
    return { config, pool, gate: this.gate, tunnels: this.tunnels, observer: this.observer }
  }

  private handle(request: GateRequest, response: ServerResponse): void {
    if (!this.app.server.listening) response.shouldKeepAlive = false
    const responder = new Responder(request, response, this.route)
    responder.guard(this, this.decide, request, responder)
  }

  private decide(request: GateRequest, responder: Responder): void {
    if (isAmbiguous(request)) return responder.reply(AMBIGUOUS)
    if (cameBack(request)) {
      if (request.headers[FETCH_HEADER] === FETCH_MARK) this.observer.looped()
      return responder.reply(LOOP)
    }
    const { method = 'GET', originalUrl: target, headers, socket } = request
    const decision = this.gate.decide({ method, target, headers, peer: socket.remoteAddress })
    if (decision instanceof Promise) {
      decision.then((made) => this.act(request, responder, made)).catch((error) => responder.abandon(error))
    } else this.act(request, responder, decision)
  }

  private act(request: GateRequest, responder: Responder, decision: Decision): void {
    new Exchange(request, responder, decision, this.route).start()
  }
}
