import { close, constants, openSync, write } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'

/** Room for the largest policy record, escaped. Past this, lines are dropped and requests go on. */
export const MAX_UNWRITTEN = 32 * 1024 * 1024
const CLOSE_WAIT_MS = 1000
const RETRY_MS = 20
const NEWLINE = 10
/** The log holds addresses, so it is not for every user of the machine. */
const FILE_MODE = 0o640
/** A thread that is stuck writing to a full pipe would keep the process from exiting. */
const APPEND = constants.O_WRONLY | constants.O_CREAT | constants.O_APPEND | constants.O_NONBLOCK

export interface Output {
  /** Resolves to the number of bytes taken. */
  write(bytes: Buffer): Promise<number>
  close(): void
}

export interface SinkObserver {
  dropped(lines: number, reason: string): void
  /** Lines are being written again after some were dropped. */
  recovered(): void
}

const writeTo = promisify(write)

/** A file, or standard output. Throws if the file cannot be opened. */
export function outputTo(file: string | undefined): Output {
  const fd = file === undefined ? process.stdout.fd : openSync(file, APPEND, FILE_MODE)
  return {
    write: async (bytes) => (await writeTo(fd, bytes)).bytesWritten,
    close: () => void (file !== undefined && close(fd, () => {})),
  }
}

function countLines(bytes: Buffer): number {
  let lines = 0
  for (let at = bytes.indexOf(NEWLINE); at !== -1; at = bytes.indexOf(NEWLINE, at + 1)) lines++
  return lines
}

/**
 * Takes lines without ever blocking. pino's own destination will not do: once a full disk has filled its
 * buffer it never writes again, and at exit it waits for a stalled pipe for ever.
 */
export class LogSink {
  private waiting = ''
  private writing = Buffer.alloc(0)
  private draining: Promise<void> | undefined
  private hasDropped = false
  private endsMidLine = false
  private closed = false

  constructor(
    private readonly output: Output,
    private readonly observer: SinkObserver,
  ) {}

  write(line: string): void {
    if (this.writing.length + this.waiting.length + line.length > MAX_UNWRITTEN)
      return this.drop(1, 'it is not keeping up')
    this.waiting += line
    this.draining ??= this.drain()
  }

  async close(): Promise<void> {
    await Promise.race([this.draining, sleep(CLOSE_WAIT_MS, undefined, { ref: false })])
    this.closed = true
    const unwritten = countLines(this.writing) + countLines(Buffer.from(this.waiting))
    if (unwritten > 0) this.drop(unwritten, 'it was closed while stalled')
    // The descriptor's number must not pass to another file while a write is in flight.
    void Promise.resolve(this.draining).then(() => this.output.close())
  }

  private async drain(): Promise<void> {
    do {
      this.writing = Buffer.from(this.waiting)
      this.waiting = ''
      await this.writeBatch().catch((error: Error) => {
        this.drop(countLines(this.writing), error.message)
        this.writing = Buffer.alloc(0)
      })
    } while (this.waiting && !this.closed)
    this.draining = undefined
  }

  private async writeBatch(): Promise<void> {
    // A full disk cuts a line short, and the next must not be joined to it.
    while (this.endsMidLine && !this.closed) await this.offer(Buffer.of(NEWLINE))
    while (this.writing.length > 0 && !this.closed)
      this.writing = this.writing.subarray(await this.offer(this.writing))
    if (!this.hasDropped || this.closed) return
    this.hasDropped = false
    this.observer.recovered()
  }

  private async offer(bytes: Buffer): Promise<number> {
    try {
      const taken = await this.output.write(bytes)
      if (taken > 0) this.endsMidLine = bytes[taken - 1] !== NEWLINE
      return taken
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error
      return sleep(RETRY_MS, 0)
    }
  }

  private drop(lines: number, reason: string): void {
    this.hasDropped = true
    this.observer.dropped(lines, reason)
  }
}
