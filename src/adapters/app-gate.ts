import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Config } from '../config/schema.js'
import { type Verdict, verdictOf } from '../gate/create-gate.js'
import type { Decision, Reply } from '../gate/decision.js'
import type { Gate } from '../gate/gate.js'
import type { GateSet } from '../gate/gate-set.js'
import { configInProcess, openGates } from '../gate/open-gates.js'
import type { GateOptions } from '../gate/options.js'
import { UNKNOWN_SITE } from '../gate/replies.js'
import { DecisionLog } from '../insight/decision-log.js'
import { isLogged } from '../insight/log-record.js'
import { notices } from '../insight/notices.js'
import { inert } from '../insight/terminal.js'
import { FETCH_HEADER, FETCH_MARK } from '../policy/http-source.js'
import { isOpenPath } from '../policy/paths.js'
import { splitTarget } from '../robots/target.js'
import { factsOf, relabel } from './app-request.js'
import { ResponseWatch } from './response-watch.js'

/** With a reply, the gate answers. Without one, the application does. */
export interface Outcome {
  readonly verdict?: Verdict
  readonly reply?: Reply | undefined
}

/** nginx's status for a client that left before it was answered. */
const CLIENT_LEFT = 499

const warn = (message: string): void => process.emitWarning(inert(message), 'RobotgateWarning')

/** Another process of the same application has another mark, and must get the files as they were written too. */
const isGateFetch = ({ headers }: IncomingMessage, target: string): boolean =>
  headers[FETCH_HEADER] === FETCH_MARK || (headers[FETCH_HEADER] !== undefined && isOpenPath(target))

export function send(response: ServerResponse, { status, headers, body }: Reply): void {
  response.writeHead(status, headers).end(body)
}

/** The gate inside an application, whatever its framework. */
export class AppGate {
  private readonly config: Config
  private readonly log: DecisionLog
  private readonly gates: GateSet
  private readonly notices = notices(warn, (note) => warn(note.replace(/\s+/g, ' ')))
  private closing: Promise<void> | undefined

  constructor(options: GateOptions) {
    this.config = configInProcess(options)
    this.log = new DecisionLog(this.config.log, warn)
    this.gates = openGates(this.config)
    this.gates.forEachGate((gate) => {
      gate.on('warning', warn).on('shared', this.notices.noteSharedAddress)
      gate.on('fetched', (site, failures) => {
        if (!this.closing) this.log.policy(site.policy)
        this.notices.noteFailures(site, failures)
      })
    })
  }

  /** `target` is the URL before any router rewrote it. `then` is called once, at once if nothing has to wait. */
  hear(
    request: IncomingMessage,
    response: ServerResponse,
    target: string,
    then: (outcome: Outcome) => void,
  ): void {
    let outcome: Outcome | Promise<Outcome>
    try {
      outcome = this.decide(request, response, target)
    } catch (error) {
      outcome = this.failOpen(request, error as Error)
    }
    if (outcome instanceof Promise) void outcome.catch((error) => this.failOpen(request, error)).then(then)
    else then(outcome)
  }

  close(): Promise<void> {
    if (!this.closing) this.gates.close()
    this.closing ??= this.log.close()
    return this.closing
  }

  private decide(
    request: IncomingMessage,
    response: ServerResponse,
    target: string,
  ): Outcome | Promise<Outcome> {
    if (isGateFetch(request, target)) {
      relabel(request)
      return {}
    }
    const facts = factsOf(request, target)
    const gate = this.gates.forHost(facts.headers.host ?? splitTarget(target).authority)
    if (!gate) return { reply: UNKNOWN_SITE }
    const decision = gate.decide(facts)
    return decision instanceof Promise
      ? decision.then((made) => this.act(request, response, made, gate))
      : this.act(request, response, decision, gate)
  }

  private act(request: IncomingMessage, response: ServerResponse, decision: Decision, gate: Gate): Outcome {
    const { reply, page, ifPage } = decision
    const logged = isLogged(this.config.log.decisions, decision)
    const needsWatch = !reply && (logged || page || ifPage || gate.rulebook.statementHeaders.length > 0)
    const watch = needsWatch ? new ResponseWatch(response, decision, gate) : undefined
    if (!reply) relabel(request, decision)
    if (logged || watch) {
      response.once('close', () => {
        const bytes = request.method === 'HEAD' ? 0 : (watch?.bytes ?? reply?.body.length ?? 0)
        const status = response.headersSent ? response.statusCode : CLIENT_LEFT
        if (!this.closing) this.log.decision(decision, status, bytes)
      })
    }
    return { verdict: verdictOf(decision), reply }
  }

  /** A fault in the gate must not take the site down. */
  private failOpen(request: IncomingMessage, error: Error): Outcome {
    this.notices.warnSparingly('fault', `A request was let through after a fault in the gate: ${error.stack}`)
    relabel(request)
    return {}
  }
}
