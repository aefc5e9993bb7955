import { isDeepStrictEqual } from 'node:util'
import { type ConfigSources, type Loaded, loadProxyConfig } from '../config/load.js'
import { ConfigError } from '../config/problems.js'
import type { Decision } from '../gate/decision.js'
import { DecisionLog } from '../insight/decision-log.js'
import type { LiveState } from '../insight/live/live-state.js'
import { inert, paint } from '../insight/terminal.js'
import { reasonFor } from '../policy/origin-socket.js'
import { ReverseProxy } from '../server/proxy.js'
import { VERSION } from '../version.js'
import { configNotes, keysThatNeedRestart } from './config-notes.js'
import { noteFailures, noteSharedAddress, warnSparingly } from './notices.js'
import { EXIT, say, warn } from './output.js'
import { purposeOf, summaryOfSites } from './summary.js'
import { FileWatcher } from './watch.js'

const LOOP_MESSAGE = 'The origin leads back to this gate. Point origin at the site itself.'

/** The proxy as a process: its log, its messages, its reloads and its signals. */
export class Service {
  /** Which decisions may go to the log. Undefined: nothing does. */
  logs: ((decision: Decision) => boolean) | undefined = () => true
  /** Set once started, if there is an admin listener. */
  adminUrl: string | undefined
  private live: LiveState | undefined
  private loaded: Loaded
  private readonly log: DecisionLog
  private readonly proxy: ReverseProxy
  private readonly watcher = new FileWatcher(() => this.reload())
  private started = false
  private stopping = false
  private hasLooped = false

  constructor(private readonly sources: ConfigSources) {
    this.loaded = loadProxyConfig(sources)
    this.log = new DecisionLog(this.loaded.config.log, warn)
    this.proxy = new ReverseProxy(this.loaded.config, {
      finished: (decision, status, bytes) => {
        this.live?.record(decision, status, bytes)
        if (this.logs?.(decision)) this.log.decision(decision, status, bytes)
      },
      originFailed: (error, origin) =>
        warnSparingly('origin', `The origin${origin ? ` ${origin.href}` : ''} failed: ${reasonFor(error)}`),
      faulted: (error) => warnSparingly('fault', `A request failed inside the gate: ${error.stack}`),
      looped: () => {
        this.hasLooped = true
        if (this.started) warnSparingly('loop', LOOP_MESSAGE)
      },
    })
    this.proxy.gates.forEachGate((gate) => {
      gate.on('warning', (message) => warn(inert(message)))
      gate.on('shared', noteSharedAddress).on('fetched', (site, failures) => {
        if (this.logs) this.log.policy(site.policy)
        if (this.started) noteFailures(site, failures)
      })
    })
  }

  /** Resolves to its URL, once it has said what it found. */
  async start(): Promise<string> {
    process.on('SIGHUP', () => this.reload())
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => void this.stop())
    this.watchFiles()
    if (this.loaded.config.admin.listen) await this.startAdmin()
    const url = await this.proxy.listen()
    this.proxy.gate.verifier.start()
    say(
      `${paint('bold', `robotgate ${VERSION}`, process.stderr)} listening on ${url} ${purposeOf(this.loaded.config)}`,
    )
    if (this.adminUrl) say(`Dashboard at ${this.adminUrl}`)
    await this.summarise()
    if (this.hasLooped) throw new ConfigError([LOOP_MESSAGE])
    this.started = true
    return url
  }

  private async startAdmin(): Promise<void> {
    const { LocalSource, serveAdmin } = await import('./admin.js')
    const { gates } = this.proxy
    const source = new LocalSource({
      gates: () => [...gates.byName.values()],
      gateFor: (host) => gates.forHost(host) ?? gates.first,
      logDropped: () => this.log.dropped,
      isReady: () => this.started && !this.stopping,
    })
    this.live = source.live
    this.adminUrl = await serveAdmin(source, () => this.loaded.config.admin)
  }

  private watchFiles(): void {
    const { file, config } = this.loaded
    this.watcher.watch([file, config.tls?.cert, config.tls?.key].filter((name) => name !== undefined))
  }

  private async summarise(): Promise<void> {
    const { warnings, config } = this.loaded
    for (const note of [...warnings, ...configNotes(config, this.proxy.gate.rulebook.classifier)]) warn(note)
    const summary = await summaryOfSites(this.proxy.gates)
    if (!this.hasLooped) say(summary)
  }

  private reload(): void {
    if (this.stopping) return
    try {
      // First, so that logrotate gets its new file even while the config has a mistake in it.
      this.log.reopen(this.loaded.config.log)
      this.apply(loadProxyConfig(this.sources))
    } catch (error) {
      warn(`Not reloaded; the previous config stays in force.\n${(error as Error).message}`)
    }
    for (const policy of this.proxy.gates.policies()) this.log.policy(policy)
  }

  private apply(next: Loaded): void {
    const { log } = this.loaded.config
    if (!isDeepStrictEqual(next.config.log, log)) this.log.reopen(next.config.log)
    for (const key of keysThatNeedRestart(this.loaded.config, next.config))
      warn(`A change to ${key} takes a restart.`)
    if (!isDeepStrictEqual(next.config.admin.listen, this.loaded.config.admin.listen))
      warn('A change to admin.listen takes a restart.')
    this.proxy.reconfigure(next.config)
    this.loaded = next
    this.watchFiles()
    say(`Reloaded ${next.file ?? 'the settings'}.`)
    void this.summarise()
  }

  private async stop(): Promise<void> {
    // A second signal means "now".
    if (this.stopping) process.exit(EXIT.fine)
    this.stopping = true
    await this.proxy.close()
    await this.log.close()
    process.exit(EXIT.fine)
  }
}
