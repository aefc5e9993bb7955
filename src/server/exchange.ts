import type { IncomingMessage } from 'node:http'
import type { Socket } from 'node:net'
import type { Decision, Reply } from '../gate/decision.js'
import { OriginTimeout } from '../policy/origin-socket.js'
import type { PageHead } from '../policy/usage/page-head.js'
import { BAD_GATEWAY, GATEWAY_TIMEOUT, REQUEST_TIMEOUT } from './failures.js'
import { isRelayable, namesWebSocket } from './framing.js'
import { holdForHead } from './hold.js'
import { type GateRequest, wantsWebSocket } from './listener.js'
import { type OriginListener, OriginRequest } from './origin-request.js'
import type { Responder } from './responder.js'
import type { Route } from './route.js'

/** One decided request, and what becomes of it: the gate's reply, the origin's response or a tunnel. */
export class Exchange implements OriginListener {
  private origin: OriginRequest | undefined

  constructor(
    readonly req: GateRequest,
    readonly responder: Responder,
    readonly decision: Decision,
    readonly route: Route,
  ) {}

  start(): void {
    const { responder, decision } = this
    if (decision.reply) responder.reply(decision.reply)
    if (!responder.isOpen) return this.finish()
    responder.res.on('close', () => responder.guard(this, this.finish))
    this.origin = new OriginRequest(this)
    this.origin.send()
  }

  /** The origin's response has begun, and nothing of it has reached the client. */
  receive(incoming: IncomingMessage): void {
    const { responder } = this
    if (!isRelayable(incoming)) return this.fail(new Error('its response cannot be relayed'))
    if (!this.route.gate.wantsHead(this.decision, incoming)) return this.pass(incoming)
    incoming.on('error', (error) => responder.guard(this, this.fail, error))
    holdForHead(incoming, (head, held) => responder.guard(this, this.pass, incoming, head, held))
  }

  upgrade(handshake: IncomingMessage, origin: Socket, early: Buffer): void {
    if (!wantsWebSocket(this.req) || !namesWebSocket(handshake) || !this.responder.isOpen) {
      origin.destroy()
      return this.fail(new Error('it switched protocols unasked'))
    }
    this.route.tunnels.open(this.responder.handOver(), origin, handshake, early)
    this.finish()
  }

  fail(error: Error): void {
    if (!this.responder.isOpen) return this.responder.breakOff()
    this.replace(error instanceof OriginTimeout ? GATEWAY_TIMEOUT : BAD_GATEWAY)
    this.route.observer.originFailed(error, this.route.config.origin)
  }

  clientStalled(): void {
    this.replace(REQUEST_TIMEOUT)
  }

  private pass(incoming: IncomingMessage, head?: PageHead, held?: Buffer): void {
    const { decision } = this
    const added = this.route.gate.review(decision, incoming, head)
    if (decision.reply) return this.replace(decision.reply)
    const refused = this.responder.relay(incoming, added, held)
    if (refused) this.fail(refused)
  }

  private replace(reply: Reply): void {
    this.responder.reply(reply)
    this.origin?.close()
  }

  private finish(): void {
    this.origin?.close()
    this.route.observer.finished(this.decision, this.responder.status, this.responder.bytes)
  }
}
