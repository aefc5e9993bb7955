import type { ServerResponse } from 'node:http'
import type { Server as TlsServer } from 'node:https'
import type { Socket } from 'node:net'
import type { FastifyInstance } from 'fastify'
import type { Config } from '../config/schema.js'
import type { Decision, RequestFacts } from '../gate/decision.js'
import type { Gate, GateEnvironment } from '../gate/gate.js'
import { GateSet } from '../gate/gate-set.js'
import { UNKNOWN_SITE } from '../gate/replies.js'
import { siteFor } from '../gate/site-map.js'
import { FETCH_HEADER, FETCH_MARK } from '../policy/http-source.js'
import { splitTarget } from '../robots/target.js'
import { bind, clearStaleSocket, readCertificate } from './bind.js'
import { Exchange } from './exchange.js'
import { AMBIGUOUS, LOOP } from './failures.js'
import { answerFor, carried, checkedRequest } from './forward-auth.js'
import { isAmbiguous, isEncrypted } from './framing.js'
import { createListener, type GateRequest } from './listener.js'
import { Responder } from './responder.js'
import type { ExchangeObserver } from './route.js'
import { ServedSite } from './served-site.js'
import { Tunnels } from './tunnels.js'

export interface ProxyObserver extends ExchangeObserver {
  /** One of our own requests came back to us. */
  looped(): void
}

/** A request that has been through a gate and this many proxies is going round in a circle. */
const MAX_HOPS = 20

const cameBack = ({ headers }: GateRequest): boolean =>
  headers[FETCH_HEADER] === FETCH_MARK ||
  (headers['x-robotgate-kind'] !== undefined &&
    String(headers['x-forwarded-for']).split(',').length > MAX_HOPS)

function factsOf(request: GateRequest): RequestFacts {
  const { method = 'GET', originalUrl: target, headers, socket } = request
  if (isEncrypted(request)) headers['x-forwarded-proto'] ??= 'https'
  return { method, target, headers, peer: socket.remoteAddress }
}

/** The gate as a server: a reverse proxy, or a service that answers another proxy's checks. */
export class ReverseProxy {
  readonly gates: GateSet
  private readonly app: FastifyInstance
  private readonly tunnels = new Tunnels()
  private readonly sockets = new Set<Socket>()
  private sites = new Map<string, ServedSite>()

  constructor(
    public config: Config,
    readonly observer: ProxyObserver,
    environment?: GateEnvironment,
  ) {
    this.app = createListener(
      (request, response) => this.handle(request, response),
      config.tls && readCertificate(config.tls),
    )
    this.gates = new GateSet(config, environment)
    this.serve(config)
    this.app.server.on('connection', (socket: Socket) => {
      this.sockets.add(socket.once('close', () => this.sockets.delete(socket)))
    })
  }

  /** The default site's gate, or failing that the first site's. */
  get gate(): Gate {
    return this.gates.first
  }

  /** Resolves to the URL that it listens on. */
  async listen(): Promise<string> {
    await clearStaleSocket(this.config.listen)
    return bind(this.app, this.config)
  }

  /** Requests in flight finish under the config that they began with. If it throws, nothing has changed. */
  reconfigure(config: Config): void {
    const certificate = config.tls && readCertificate(config.tls)
    this.gates.reconfigure(config)
    if (certificate) (this.app.server as Partial<TlsServer>).setSecureContext?.(certificate)
    this.serve(config)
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
    for (const site of this.sites.values()) site.close()
    this.gates.close()
    await this.app.close()
  }

  private closeQuietConnections(): void {
    this.app.server.closeIdleConnections()
    this.tunnels.closeAll()
    // Browsers open spare connections, which Node does not count as idle until they have been used.
    for (const socket of this.sockets) if (socket.bytesRead === 0) socket.destroy()
  }

  private serve(config: Config): void {
    const previous = this.sites
    this.config = config
    this.sites = new Map(
      [...this.gates.byName].map(([name, gate]) => [
        name,
        new ServedSite(gate.rulebook.config, gate, this.observer, this.tunnels, previous.get(name)),
      ]),
    )
    for (const site of previous.values()) site.close()
    // Node aborts the process on a fraction.
    this.app.server.headersTimeout = Math.ceil(config.timeouts.client)
  }

  private handle(request: GateRequest, response: ServerResponse): void {
    if (!this.app.server.listening) response.shouldKeepAlive = false
    const responder = new Responder(request, response, this)
    responder.guard(this, this.decide, request, responder)
  }

  private decide(request: GateRequest, responder: Responder): void {
    if (isAmbiguous(request)) return responder.reply(AMBIGUOUS)
    if (cameBack(request)) {
      if (request.headers[FETCH_HEADER] === FETCH_MARK) this.observer.looped()
      return responder.reply(LOOP)
    }
    const facts = this.config.forwardAuth
      ? checkedRequest(request, request.originalUrl, this.gate)
      : factsOf(request)
    if ('status' in facts) return responder.reply(facts)
    const site = siteFor(this.sites, facts.headers.host ?? splitTarget(facts.target).authority)
    if (!site) return responder.reply(carried(UNKNOWN_SITE, this.config.forwardAuth))
    const decision = site.gate.decide(facts)
    if (decision instanceof Promise) {
      decision
        .then((made) => this.act(request, responder, made, site))
        .catch((error) => responder.abandon(error))
    } else this.act(request, responder, decision, site)
  }

  private act(request: GateRequest, responder: Responder, decision: Decision, site: ServedSite): void {
    const route = site.routeFor(decision.request.target)
    if (route instanceof Promise) {
      route
        .then((ready) => new Exchange(request, responder, decision, ready).start())
        .catch((error) => responder.abandon(error))
    } else if (route) new Exchange(request, responder, decision, route).start()
    else {
      responder.reply(answerFor(decision, site.gate, request.originalUrl))
      if (decision.request.rehearsal) return
      // The front proxy never tells us what the origin answered.
      this.observer.finished(decision, decision.reply?.status ?? 0, decision.reply?.body.length ?? 0)
    }
  }
}
