import { isDeepStrictEqual } from 'node:util'
import { type ConfigSources, type Loaded, loadProxyConfig } from '../config/load.js'
import { ConfigError } from '../config/problems.js'
import type { ProxyConfig } from '../config/schema.js'
import { DecisionLog } from '../insight/decision-log.js'
import { inert, paint } from '../insight/terminal.js'
import { reasonFor } from '../policy/origin-socket.js'
import { ReverseProxy } from '../server/proxy.js'
import { VERSION } from '../version.js'
import { configNotes } from './config-notes.js'
import { noteFailures, noteSharedAddress, warnSparingly } from './notices.js'
import { EXIT, say, table, warn } from './output.js'
import { publishingNotes, summaryOf } from './summary.js'
import { onSave } from './watch.js'

const LISTEN_REMEDIES: Record<string, string> = {
  EADDRINUSE: 'another program is using it. Choose another port with --listen',
  EACCES: 'ports below 1024 need privileges. Choose a higher one with --listen',
  EADDRNOTAVAIL: 'this machine does not have that address',
}

/** The proxy as a process: its log, its messages, its reloads and its signals. */
export class Service {
  /** Whether decisions go to the log. */
  logging = true
  private loaded: Loaded<ProxyConfig>
  private readonly log: DecisionLog
  private readonly proxy: ReverseProxy
  private started = false
  private stopping = false
  private hasLooped = false

  constructor(private readonly sources: ConfigSources) {
    this.loaded = loadProxyConfig(sources)
    this.log = new DecisionLog(this.loaded.config.log, warn)
    this.proxy = new ReverseProxy(this.loaded.config, {
      finished: (decision, status, bytes) => this.logging && this.log.decision(decision, status, bytes),
      originFailed: (error) =>
        warnSparingly('origin', `The origin ${this.origin} failed: ${reasonFor(error)}`),
      faulted: (error) => warnSparingly('fault', `A request failed inside the gate: ${error.stack}`),
      looped: () => {
        this.hasLooped = true
        if (this.started) warnSparingly('loop', this.loopMessage)
      },
    })
    this.proxy.gate.on('warning', (message) => warn(inert(message)))
    this.proxy.gate.on('shared', noteSharedAddress).on('fetched', (site, failures) => {
      if (this.logging) this.log.policy(site.policy)
      if (this.started) noteFailures(site, failures)
    })
  }

  /** Resolves to its URL, once it has said what it found. */
  async start(): Promise<string> {
    process.on('SIGHUP', () => this.reload())
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => void this.stop())
    if (this.loaded.file) onSave(this.loaded.file, () => this.reload())
    const url = await this.listen()
    this.proxy.gate.verifier.start()
    const mode = this.loaded.config.mode === 'observe' ? ', observing only' : ''
    say(
      `${paint('bold', `robotgate ${VERSION}`, process.stderr)} listening on ${url} for ${this.origin}${mode}`,
    )
    await this.summarise()
    if (this.hasLooped) throw new ConfigError([this.loopMessage])
    this.started = true
    return url
  }

  private get origin(): string {
    return this.loaded.config.origin.href
  }

  private get loopMessage(): string {
    return `The origin ${this.origin} leads back to this gate. Point origin at the site itself.`
  }

  private async listen(): Promise<string> {
    try {
      return await this.proxy.listen()
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException
      const { host, port } = this.loaded.config.listen
      throw new ConfigError([`Cannot listen on ${host}:${port}: ${LISTEN_REMEDIES[code] ?? message}.`])
    }
  }

  private async summarise(): Promise<void> {
    const { gate } = this.proxy
    for (const note of [
      ...this.loaded.warnings,
      ...configNotes(this.loaded.config, gate.rulebook.classifier),
    ])
      warn(note)
    const site = await gate.load()
    if (!site || this.hasLooped) return
    // One write, so that whoever has seen the summary has seen its notes.
    say([table(await summaryOf(gate, site)), ...publishingNotes(gate.rulebook, site)].join('\n'))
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
    for (const policy of this.proxy.gate.policies()) this.log.policy(policy)
  }

  private apply(next: Loaded<ProxyConfig>): void {
    const { log, listen } = this.loaded.config
    if (!isDeepStrictEqual(next.config.log, log)) this.log.reopen(next.config.log)
    if (!isDeepStrictEqual(next.config.listen, listen)) warn('A change to listen takes a restart.')
    this.proxy.reconfigure(next.config)
    this.loaded = next
    say(`Reloaded ${next.file ?? 'the settings'}.`)
    void this.summarise()
  }

  private async stop(): Promise<void> {
    // A second signal means "now".
    if (this.stopping) process.exit(EXIT.fine)
    this.stopping = true
    this.proxy.gate.verifier.close()
    await this.proxy.close()
    await this.log.close()
    process.exit(EXIT.fine)
  }
}
