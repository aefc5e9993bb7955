import { randomBytes } from 'node:crypto'
import pino from 'pino'
import { ConfigError } from '../config/problems.js'
import type { Config } from '../config/schema.js'
import type { Decision } from '../gate/decision.js'
import type { SitePolicy } from '../policy/site-policy.js'
import {
  type DecisionRecord,
  decisionRecord,
  isLogged,
  LOG_VERSION,
  type PolicyRecord,
  policyRecord,
} from './log-record.js'
import { LogSink, type Output, outputTo } from './log-sink.js'
import { readableLine } from './terminal.js'

const DAY_MS = 86_400_000
const COMPLAINT_GAP_MS = 60_000

function openOutput(file: string | undefined): Output {
  try {
    return outputTo(file)
  } catch (error) {
    throw new ConfigError([`log.file: cannot be written: ${(error as Error).message}`])
  }
}

/** JSON lines, or readable ones on a terminal. */
export class DecisionLog {
  /** Lines that were lost since the start. Each leaves a gap in `seq`. */
  dropped = 0
  private droppedWhenTold = 0
  private toldAt = Number.NEGATIVE_INFINITY
  private sink: LogSink
  /** Changes when the log may have lost its policy records: in a new file, or after dropped lines. */
  private stretch = 0
  private seq = 0
  private readonly policies = new WeakMap<
    SitePolicy,
    { firstSeen: number; writtenAt: number; stretch: number }
  >()
  private readonly logger = pino(
    {
      base: { v: LOG_VERSION, instance: randomBytes(6).toString('hex') },
      timestamp: pino.stdTimeFunctions.isoTime,
    },
    { write: (line) => this.sink.write(line) },
  )

  constructor(
    private settings: Config['log'],
    private readonly warn: (message: string) => void,
  ) {
    this.sink = this.open(settings)
  }

  decision(decision: Decision, status: number, bytes: number): void {
    if (!isLogged(this.settings.decisions, decision)) return
    const record = decisionRecord(decision, status, bytes)
    if (this.isReadable) return this.sink.write(`${readableLine(record, new Date())}\n`)
    if (decision.policy) this.policy(decision.policy)
    this.write(record)
  }

  /** Records the files' text, unless this log file got it within the last day. */
  policy(policy: SitePolicy): void {
    if (this.settings.decisions === 'none' || this.isReadable) return
    const now = Date.now()
    const known = this.policies.get(policy)
    if (known?.stretch === this.stretch && now - known.writtenAt < DAY_MS) return
    const firstSeen = known?.firstSeen ?? now
    this.policies.set(policy, { firstSeen, writtenAt: now, stretch: this.stretch })
    this.write(policyRecord(policy, firstSeen))
  }

  /** Takes new settings, and opens the file afresh, which is what logrotate needs. */
  reopen(settings: Config['log']): void {
    if (settings.file !== undefined || this.settings.file !== undefined) {
      const previous = this.sink
      this.sink = this.open(settings)
      void previous.close()
    }
    this.settings = settings
  }

  async close(): Promise<void> {
    await this.sink.close()
    if (this.dropped > this.droppedWhenTold) this.warn(`Lines dropped from the log in all: ${this.dropped}`)
  }

  private get isReadable(): boolean {
    return this.settings.file === undefined && process.stdout.isTTY
  }

  private open({ file }: Config['log']): LogSink {
    this.stretch++
    return new LogSink(openOutput(file), {
      dropped: (lines, reason) => {
        this.dropped += lines
        if (performance.now() - this.toldAt < COMPLAINT_GAP_MS) return
        this.toldAt = performance.now()
        this.droppedWhenTold = this.dropped
        this.warn(`The log cannot be written: ${reason}. Lines dropped so far: ${this.dropped}`)
      },
      recovered: () => this.stretch++,
    })
  }

  private write(record: DecisionRecord | PolicyRecord): void {
    this.logger.info({ seq: ++this.seq, ...record })
  }
}
