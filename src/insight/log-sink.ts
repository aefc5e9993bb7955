import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import pino from 'pino'

/** Room for the largest policy record, escaped. Past this, lines are dropped and requests go on. */
const MAX_UNWRITTEN_BYTES = 32 * 1024 * 1024
const CLOSE_WAIT_MS = 1000
const COMPLAINT_GAP_MS = 60_000

/** Where log lines go: a file, or standard output. Writing never blocks. */
export class LogSink {
  private readonly stream: ReturnType<typeof pino.destination>
  private dropped = 0
  private complainedAt = Number.NEGATIVE_INFINITY

  constructor(
    file: string | undefined,
    private readonly warn: (message: string) => void,
  ) {
    this.stream = pino.destination({
      dest: file ?? process.stdout.fd,
      sync: false,
      maxLength: MAX_UNWRITTEN_BYTES,
    })
    this.stream.on('error', (error: Error) => this.complain(`The log cannot be written: ${error.message}`))
    this.stream.on('drop', () =>
      this.complain(`The log is not keeping up. Lines dropped so far: ${++this.dropped}`),
    )
  }

  write(line: string): void {
    this.stream.write(line)
  }

  async close(): Promise<void> {
    const closed = once(this.stream, 'close').catch(() => {})
    this.stream.end()
    await Promise.race([closed, sleep(CLOSE_WAIT_MS, undefined, { ref: false })])
    this.stream.destroy()
  }

  private complain(message: string): void {
    if (performance.now() - this.complainedAt < COMPLAINT_GAP_MS) return
    this.complainedAt = performance.now()
    this.warn(message)
  }
}
