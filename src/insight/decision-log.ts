import { randomBytes } from 'node:crypto'
import { closeSync, openSync } from 'node:fs'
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
import { LogSink } from './log-sink.js'
import { readableLine } from './terminal.js'

const DAY_MS = 86_400_000
/** The log holds addresses, so it is not for every user of the machine. */
const FILE_MODE = 0o640

function assertWritable(file: string): void {
  try {
    closeSync(openSync(file, 'a', FILE_MODE))
  } catch (error) {
    throw new ConfigError([`log.file: cannot be written: ${(error as Error).message}`])
  }
}

/** JSON lines, or readable ones on a terminal. */
export class DecisionLog {
  private sink: LogSink
  private seq = 0
  private readonly policies = new WeakMap<SitePolicy, { firstSeen: number; writtenAt: number; to: LogSink }>()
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
    if (known?.to === this.sink && now - known.writtenAt < DAY_MS) return
    const firstSeen = known?.firstSeen ?? now
    this.policies.set(policy, { firstSeen, writtenAt: now, to: this.sink })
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

  close(): Promise<void> {
    return this.sink.close()
  }

  private get isReadable(): boolean {
    return this.settings.file === undefined && process.stdout.isTTY
  }

  private open({ file }: Config['log']): LogSink {
    if (file !== undefined) assertWritable(file)
    return new LogSink(file, this.warn)
  }

  private write(record: DecisionRecord | PolicyRecord): void {
    this.logger.info({ seq: ++this.seq, ...record })
  }
}
