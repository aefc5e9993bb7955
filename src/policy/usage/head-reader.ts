import type { IncomingHttpHeaders } from 'node:http'
import type { Transform } from 'node:stream'
import { decoderFor } from '../decompress.js'
import { HeadParser, type PageHead } from './page-head.js'

/** Both as sent and once decompressed. */
const MAX_HEAD_BYTES = 512 * 1024
const MAX_HEAD_MS = 2000

export const isHtml = (contentType: string | undefined): boolean =>
  contentType !== undefined && /(?:^|,)\s*(?:text\/html|application\/xhtml\+xml)/i.test(contentType)

/** Reads the head of an HTML response from its bytes as sent. Past a bound it settles for what it has. */
export class HeadReader {
  private readonly parser = new HeadParser()
  private readonly decoder: Transform | undefined
  private readonly timer = setTimeout(() => this.finish(), MAX_HEAD_MS)
  private sent = 0
  private decoded = 0
  private closed = false

  /** `done` is called once, perhaps from inside `write` or `end`. */
  constructor(
    headers: IncomingHttpHeaders,
    private done: ((head: PageHead) => void) | undefined,
  ) {
    this.decoder = decoderFor(headers['content-encoding'])
    this.decoder
      ?.on('data', (bytes: Buffer) => this.read(bytes))
      .on('end', () => this.finish())
      .on('error', () => this.finish())
  }

  /** Returns false once it wants no more. */
  write(chunk: Buffer): boolean {
    if (this.closed) return false
    this.sent += chunk.length
    if (this.decoder) this.decoder.write(chunk)
    else this.read(chunk)
    if (this.sent >= MAX_HEAD_BYTES) this.end()
    return !this.closed
  }

  end(): void {
    if (this.closed) return
    this.closed = true
    if (this.decoder) this.decoder.end()
    else this.finish()
  }

  private read(bytes: Buffer): void {
    this.parser.write(bytes)
    this.decoded += bytes.length
    if (this.parser.finished || this.decoded >= MAX_HEAD_BYTES) this.finish()
  }

  private finish(): void {
    const { done } = this
    this.done = undefined
    this.closed = true
    clearTimeout(this.timer)
    this.decoder?.destroy()
    done?.(this.parser.head)
  }
}
