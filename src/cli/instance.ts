import { isDeepStrictEqual } from 'node:util'
import type { Config } from '../config/schema.js'
import type { Decision } from '../gate/decision.js'
import type { GateEnvironment } from '../gate/gate.js'
import type { Question } from '../gate/rehearse.js'
import { DecisionLog } from '../insight/decision-log.js'
import type { Depth, Snapshot } from '../insight/live/snapshot.js'
import { notices } from '../insight/notices.js'
import { inert } from '../insight/terminal.js'
import type { Explanation } from '../insight/views/dashboard.js'
import { reasonFor } from '../policy/origin-socket.js'
import { ReverseProxy } from '../server/proxy.js'
import type { LocalSource } from './admin.js'
import { configNotes } from './config-notes.js'
import { summaryOfSites } from './summary.js'
import { tuneV8 } from './v8.js'

export const LOOP_MESSAGE = 'The origin leads back to this gate. Point origin at the site itself.'

export interface Findings {
  readonly notes: readonly string[]
  readonly summary: string
  readonly looped: boolean
}

/** What serves requests: one instance in this process, or several in workers. */
export interface Serving {
  /** Resolves to the URL that it listens on. */
  listen(): Promise<string>
  /** Reads the sites' files, and says what they and the config mean. */
  findings(): Promise<Findings>
  /** From now on it tells of failures itself. Until then the findings do. */
  settle(): Promise<void>
  reopenLog(): Promise<void>
  /** If it rejects, nothing has changed. */
  reconfigure(config: Config): Promise<void>
  /** These two need `admin.listen`. */
  snapshot(depth: Depth): Promise<Snapshot>
  explain(question: Question): Promise<Explanation>
  close(): Promise<void>
}

export interface Voice {
  say(message: string): void
  warn(message: string): void
}

/** The proxy, with its log and its counters. */
export class Instance implements Serving {
  /** Which decisions may go to the log. Undefined: nothing does. */
  logs: ((decision: Decision) => boolean) | undefined = () => true
  private admin: LocalSource | undefined
  private readonly log: DecisionLog
  private readonly proxy: ReverseProxy
  private settled = false
  private looped = false

  constructor(config: Config, { say, warn }: Voice, environment?: GateEnvironment) {
    // Any tighter, and the buffers of large bodies set off ten full collections a second.
    tuneV8(56)
    const { warnSparingly, noteFailures, noteSharedAddress } = notices(warn, say)
    this.log = new DecisionLog(config.log, warn)
    this.proxy = new ReverseProxy(
      config,
      {
        finished: (decision, status, bytes) => {
          this.admin?.live.record(decision, status, bytes)
          if (this.logs?.(decision)) this.log.decision(decision, status, bytes)
        },
        originFailed: (error, origin) =>
          warnSparingly('origin', `The origin${origin ? ` ${origin.href}` : ''} failed: ${reasonFor(error)}`),
        faulted: (error) => warnSparingly('fault', `A request failed inside the gate: ${error.stack}`),
        looped: () => {
          this.looped = true
          if (this.settled) warnSparingly('loop', LOOP_MESSAGE)
        },
      },
      environment,
    )
    this.proxy.gates.forEachGate((gate) => {
      gate.on('warning', (message) => warn(inert(message)))
      gate.on('shared', noteSharedAddress).on('fetched', (site, failures) => {
        if (this.logs) this.log.policy(site.policy)
        if (this.settled) noteFailures(site, failures)
      })
    })
  }

  async listen(): Promise<string> {
    const { gates, config } = this.proxy
    if (config.admin.listen) {
      const { LocalSource } = await import('./admin.js')
      this.admin = new LocalSource({
        gates: () => [...gates.byName.values()],
        gateFor: (host) => gates.forHost(host) ?? gates.first,
        logDropped: () => this.log.dropped,
      })
    }
    const url = await this.proxy.listen()
    gates.first.verifier.start()
    return url
  }

  async findings(): Promise<Findings> {
    const { gates, config } = this.proxy
    this.looped = false
    const summary = await summaryOfSites(gates)
    return { notes: configNotes(config, gates.first.rulebook.classifier), summary, looped: this.looped }
  }

  async settle(): Promise<void> {
    this.settled = true
  }

  async reopenLog(settings = this.proxy.config.log): Promise<void> {
    this.log.reopen(settings)
    for (const policy of this.proxy.gates.policies()) this.log.policy(policy)
  }

  async reconfigure(config: Config): Promise<void> {
    if (!isDeepStrictEqual(config.log, this.proxy.config.log)) await this.reopenLog(config.log)
    this.proxy.reconfigure(config)
  }

  async snapshot(depth: Depth): Promise<Snapshot> {
    return (this.admin as LocalSource).live.snapshot(depth)
  }

  explain(question: Question): Promise<Explanation> {
    return (this.admin as LocalSource).explain(question)
  }

  async close(): Promise<void> {
    await this.proxy.close()
    await this.log.close()
  }
}
