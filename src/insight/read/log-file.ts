import { createHash, type Hash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { ConfigError } from '../../config/problems.js'
import { inert, shortened } from '../terminal.js'
import { peekTime, readCombined } from './combined.js'
import {
  type Entry,
  isPlausible,
  isWholeSecond,
  type Line,
  NO_USER_AGENT,
  UNKNOWN_FORMAT,
  type Unread,
  type Unreadable,
} from './entry.js'
import { type Fields, readJsonAccess } from './json-access.js'
import { linesOf, unpacked } from './lines.js'
import { isOwnLine, type OwnLogObserver, readOwnLine } from './own-log.js'

export const STANDARD_INPUT = '-'
/** After this many requests with no User-Agent at all, the rest of the file will have none either. */
const ENOUGH_TO_TELL = 10_000

export interface SkippedLine {
  readonly file: string
  readonly line: number
  readonly reason: Unreadable
  readonly text: string
}

export const describeSkipped = ({ file, line, reason, text }: SkippedLine): string =>
  inert(`${file}, line ${line} (${reason}): ${text}`)

function readJson(line: string, observer: OwnLogObserver): Entry | Unreadable | undefined {
  let fields: Fields
  try {
    fields = JSON.parse(line)
  } catch {
    return `${UNKNOWN_FORMAT}, or cut short`
  }
  return isOwnLine(fields) ? readOwnLine(fields, observer) : readJsonAccess(fields)
}

class UnreadLine implements Unread {
  constructor(
    readonly time: number,
    private readonly text: string,
    private readonly number: number,
    private readonly file: LogFile,
  ) {}

  get coarse(): boolean {
    return isWholeSecond(this.time)
  }

  read(): Entry | undefined {
    return this.file.count(readCombined(this.text, this.time), this.text, this.number)
  }
}

/** One input, and what reading it has found so far. Each line may be in any of the formats. */
export class LogFile {
  readonly name: string
  bytesRead = 0
  requests = 0
  skipped = 0
  firstSkipped: SkippedLine | undefined
  private lines = 0
  private withoutAgent = 0
  private hasAgents = false
  private readonly hash: Hash | undefined

  constructor(
    private readonly path: string,
    private readonly observer: OwnLogObserver,
    hashed: boolean,
  ) {
    this.name = path === STANDARD_INPUT ? 'standard input' : path
    this.hash = hashed ? createHash('sha256') : undefined
  }

  /** Of the bytes as they are stored. */
  get sha256(): string | undefined {
    return this.hash?.copy().digest('hex')
  }

  /** The requests in the order of the file, some hundreds at a time. */
  async *batches(): AsyncGenerator<Line[], undefined> {
    try {
      for await (const lines of linesOf(unpacked(this.chunks()))) {
        const entries: Line[] = []
        for (const line of lines) {
          const entry = this.take(line.trim())
          if (entry) entries.push(entry)
        }
        if (!this.hasAgents && this.withoutAgent >= ENOUGH_TO_TELL) break
        if (entries.length > 0) yield entries
      }
    } catch (error) {
      throw new ConfigError([inert(`Cannot read ${this.name}: ${(error as Error).message}`)])
    }
    if (this.hasAgents || this.withoutAgent === 0) return
    throw new ConfigError([
      `${inert(this.name)} has no User-Agent field, so crawlers cannot be told from people.`,
      'nginx and Apache: log in the "combined" format. Traefik: set accessLog.fields.headers.names.User-Agent to keep.',
    ])
  }

  /** Takes note of what a line proved to be. */
  count(entry: Entry | Unreadable | undefined, text: string, line: number): Entry | undefined {
    if (entry === undefined) return undefined
    if (typeof entry === 'string') {
      this.skipped++
      if (entry === NO_USER_AGENT) this.withoutAgent++
      if (!this.firstSkipped || line < this.firstSkipped.line)
        this.firstSkipped = { file: this.name, line, reason: entry, text: shortened(text, 200) }
      return undefined
    }
    this.requests++
    if (entry.userAgent || entry.recorded) this.hasAgents = true
    else this.withoutAgent++
    return entry
  }

  private async *chunks(): AsyncGenerator<Buffer> {
    for await (const chunk of this.path === STANDARD_INPUT ? process.stdin : createReadStream(this.path)) {
      this.bytesRead += chunk.length
      this.hash?.update(chunk)
      yield chunk
    }
  }

  private take(text: string): Line | undefined {
    const line = ++this.lines
    if (!text) return undefined
    if (text.startsWith('{')) return this.count(readJson(text, this.observer), text, line)
    // Until a User-Agent has been seen, the file may yet be refused.
    const time = this.hasAgents ? peekTime(text) : Number.NaN
    return isPlausible(time)
      ? new UnreadLine(time, text, line, this)
      : this.count(readCombined(text), text, line)
  }
}
