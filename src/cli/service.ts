import { type ConfigSources, type Loaded, loadProxyConfig } from '../config/load.js'
import { ConfigError } from '../config/problems.js'
import type { Config } from '../config/schema.js'
import { paint } from '../insight/terminal.js'
import { VERSION } from '../version.js'
import { keysThatNeedRestart } from './config-notes.js'
import { LOOP_MESSAGE, type Serving } from './instance.js'
import { EXIT, say, warn } from './output.js'
import { purposeOf } from './summary.js'
import { FileWatcher } from './watch.js'

/** The gate as a process: its config, its messages, its reloads and its signals. */
export class Service<Server extends Serving> {
  readonly serving: Server
  /** Set once started, if there is an admin listener. */
  adminUrl: string | undefined
  private loaded: Loaded
  private readonly watcher = new FileWatcher(() => this.queueReload())
  /** Start-up and reloads run one at a time. */
  private changing: Promise<unknown> = Promise.resolve()
  private started = false
  private stopping = false

  constructor(
    private readonly sources: ConfigSources,
    servingFor: (config: Config) => Server,
  ) {
    this.loaded = loadProxyConfig(sources)
    this.serving = servingFor(this.loaded.config)
  }

  /** Resolves to its URL, once it has said what it found. */
  async start(): Promise<string> {
    process.on('SIGHUP', () => this.queueReload())
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => void this.stop())
    this.watchFiles()
    const listening = this.serving.listen()
    this.changing = listening.catch(() => {})
    const url = await listening
    if (this.loaded.config.admin.listen) await this.startAdmin()
    const title = paint('bold', `robotgate ${VERSION}`, process.stderr)
    say(`${title} listening on ${url} ${purposeOf(this.loaded.config)}`)
    if (this.adminUrl) say(`Dashboard at ${this.adminUrl}`)
    await this.summarise()
    await this.serving.settle()
    return url
  }

  private async startAdmin(): Promise<void> {
    const { serveAdmin } = await import('./admin.js')
    const { serving } = this
    this.adminUrl = await serveAdmin(
      {
        snapshot: (depth) => serving.snapshot(depth),
        explain: (question) => serving.explain(question),
        isReady: async () => this.started && !this.stopping,
      },
      () => this.loaded.config.admin,
    )
  }

  private watchFiles(): void {
    const { file, config } = this.loaded
    this.watcher.watch([file, config.tls?.cert, config.tls?.key].filter((name) => name !== undefined))
  }

  private async summarise(): Promise<void> {
    const { notes, summary, looped } = await this.serving.findings()
    if (looped) throw new ConfigError([LOOP_MESSAGE])
    this.started = true
    for (const note of [...this.loaded.warnings, ...notes]) warn(note)
    say(summary)
  }

  private queueReload(): void {
    this.changing = this.changing
      .then(() => (this.stopping ? undefined : this.reload()))
      .catch(({ message }: Error) => warn(`Not reloaded; the previous config stays in force.\n${message}`))
  }

  private async reload(): Promise<void> {
    // First, so that logrotate gets its new file even while the config has a mistake in it.
    await this.serving.reopenLog().catch(({ message }: Error) => warn(message))
    const next = loadProxyConfig(this.sources)
    await this.serving.reconfigure(next.config)
    for (const key of keysThatNeedRestart(this.loaded.config, next.config))
      warn(`A change to ${key} takes a restart.`)
    this.loaded = next
    this.watchFiles()
    say(`Reloaded ${next.file ?? 'the settings'}.`)
    this.summarise().catch(({ message }: Error) => warn(message))
  }

  private async stop(): Promise<void> {
    // A second signal means "now".
    if (this.stopping) process.exit(EXIT.fine)
    this.stopping = true
    await this.serving.close()
    process.exit(EXIT.fine)
  }
}
