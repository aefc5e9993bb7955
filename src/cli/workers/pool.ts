import cluster, { type Worker } from 'node:cluster'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { ConfigError } from '../../config/problems.js'
import type { Config } from '../../config/schema.js'
import { Keyring } from '../../gate/challenge/keyring.js'
import { hasChallenge } from '../../gate/checkpoint.js'
import type { Question } from '../../gate/rehearse.js'
import type { Depth, Snapshot } from '../../insight/live/snapshot.js'
import { LogSink, outputTo } from '../../insight/log-sink.js'
import { notices } from '../../insight/notices.js'
import type { Explanation } from '../../insight/views/dashboard.js'
import { MemoryLedger } from '../../limits/ledger.js'
import type { Findings, Serving } from '../instance.js'
import { say, warn } from '../output.js'
import { Channel } from './channel.js'
import type { Primary } from './protocol.js'

/** So that a worker which cannot start does not spin. */
const RESTART_GAP_MS = 250
/** On top of `timeouts.shutdown`, for a worker to write out its log. */
const EXIT_GRACE_MS = 2000
const ECHO_MS = 10_000

/** Several worker processes on one listener. This process holds their shared budgets and their standard output. */
export class WorkerPool implements Serving {
  private readonly workers = new Map<Worker, Promise<unknown>>()
  private readonly ready = new Map<Worker, Channel<Serving>>()
  private readonly ledger = new MemoryLedger()
  private readonly keyring = new Keyring(warn)
  private readonly recentlySaid = new Set<string>()
  private readonly output: LogSink
  /** What takes a restart stays as it was, for the workers that replace others too. */
  private readonly fixed: Pick<Config, 'listen' | 'store' | 'admin'>
  private config: Config
  private phase: 'starting' | 'serving' | 'closing' = 'starting'

  constructor(config: Config) {
    const { listen, store, admin } = config
    const { warnSparingly } = notices(warn, say)
    this.fixed = { listen, store, admin }
    this.config = this.forWorkers(config)
    this.output = new LogSink(outputTo(undefined), {
      dropped: (_lines, reason) =>
        warnSparingly('log', `The log cannot be written: ${reason}. Lines are being dropped.`),
      recovered() {},
    })
  }

  async listen(): Promise<string> {
    cluster.setupPrimary({
      exec: fileURLToPath(new URL('./main.js', import.meta.url)),
      serialization: 'advanced',
      // Writes to a pipe can interleave in mid-line, so one process makes them all.
      stdio: ['ignore', process.stdout.isTTY ? 'inherit' : 'pipe', 'inherit', 'ipc'],
    })
    // The first goes alone: it may have a stale socket to clear, or a mistake to report.
    const url = await this.startWorker()
    await Promise.all(Array.from({ length: this.config.workers - 1 }, () => this.startWorker()))
    this.phase = 'serving'
    return url
  }

  findings(): Promise<Findings> {
    return this.askOne((worker) => worker.call('findings'))
  }

  async settle(): Promise<void> {
    await this.askAll((worker) => worker.call('settle'))
  }

  async reopenLog(): Promise<void> {
    await this.askAll((worker) => worker.call('reopenLog'))
  }

  async reconfigure(config: Config): Promise<void> {
    const next = this.forWorkers(config)
    await this.askAll((worker) => worker.call('reconfigure', next))
    this.config = next
  }

  async snapshot(depth: Depth): Promise<Snapshot> {
    const { merge } = await import('../../insight/live/snapshot.js')
    return merge(await this.askAll((worker) => worker.call('snapshot', depth)))
  }

  explain(question: Question): Promise<Explanation> {
    return this.askOne((worker) => worker.call('explain', question))
  }

  async close(): Promise<void> {
    this.phase = 'closing'
    const signal = (name: NodeJS.Signals): void =>
      this.workers.forEach((_gone, worker) => void worker.process.kill(name))
    signal('SIGTERM')
    const deadline = setTimeout(signal, this.config.timeouts.shutdown + EXIT_GRACE_MS, 'SIGKILL')
    await Promise.all(this.workers.values())
    clearTimeout(deadline)
    await this.output.close()
  }

  /** One key signs every worker's passes, even where it cannot be stored. */
  private forWorkers(config: Config): Config {
    const withKey = (site: Config): Config =>
      hasChallenge(site) ? { ...site, secret: this.keyring.keyFor(config) } : site
    const sites = Object.fromEntries(
      Object.entries(config.sites).map(([name, site]) => [name, withKey(site)]),
    )
    return { ...withKey(config), sites, ...this.fixed }
  }

  private async startWorker(): Promise<string> {
    const worker = cluster.fork()
    const { stdout } = worker.process
    if (stdout) createInterface({ input: stdout }).on('line', (line) => this.output.write(`${line}\n`))
    const gone = new Promise((resolve) => worker.process.on('close', resolve))
    this.workers.set(worker, gone)
    worker.on('error', () => {}).on('disconnect', () => this.ready.delete(worker))
    void gone.then(() => this.replace(worker))

    const began = this.config
    const channel = await new Promise<Channel<Serving>>((resolve, reject) => {
      const primary: Primary = {
        config: () => began,
        report: (failure) => (failure ? reject(new ConfigError([failure])) : resolve(opened)),
        settle: (claims) => this.ledger.settle(claims, performance.now()),
        say: (message) => this.once(message, say),
        warn: (message) => this.once(message, warn),
      }
      const opened = new Channel<Serving>(worker, () => primary)
      void gone.then(() => reject(new Error('a worker exited while starting')))
    }).catch((error) => {
      worker.process.kill('SIGKILL')
      throw error
    })
    const url = await channel.call('listen')
    this.ready.set(worker, channel)
    if (this.config !== began) await channel.call('reconfigure', this.config)
    if (this.phase === 'serving') await channel.call('settle')
    return url
  }

  private async replace(worker: Worker): Promise<void> {
    this.workers.delete(worker)
    // Under systemd the workers may get the signal to stop just before this process does.
    await sleep(RESTART_GAP_MS)
    if (this.phase !== 'serving') return
    const { pid, exitCode, signalCode } = worker.process
    warn(`Worker ${pid} ended (${signalCode ?? `status ${exitCode}`}). Starting another.`)
    await this.startWorker().catch(({ message }: Error) => this.once(message, warn))
  }

  /** Workers run into the same things. */
  private once(message: string, tell: (message: string) => void): void {
    const gist = message.replace(/\d/g, '')
    if (this.recentlySaid.has(gist)) return
    this.recentlySaid.add(gist)
    setTimeout(() => this.recentlySaid.delete(gist), ECHO_MS).unref()
    tell(message)
  }

  private askOne<T>(ask: (worker: Channel<Serving>) => Promise<T>): Promise<T> {
    const [worker] = this.ready.values()
    return worker ? ask(worker) : Promise.reject(new Error('no worker is running'))
  }

  /** A worker that dies meanwhile is left out. */
  private async askAll<T>(ask: (worker: Channel<Serving>) => Promise<T>): Promise<T[]> {
    const answers = [...this.ready].map(([worker, channel]) =>
      ask(channel).then(
        (answer) => [answer],
        (error) => (worker.isConnected() ? Promise.reject(error) : []),
      ),
    )
    return (await Promise.all(answers)).flat() as T[]
  }
}
