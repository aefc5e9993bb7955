import { readFileSync, statSync } from 'node:fs'
import { isUrl } from '../../config/endpoints.js'
import { checkSize, type Download } from './download.js'
import type { Copy, ListCache } from './list-cache.js'

export const MINUTE_MS = 60_000
export const HOUR_MS = 60 * MINUTE_MS
const DAY_MS = 24 * HOUR_MS
const FRESH_MS = 48 * HOUR_MS
const FIRST_RETRY_MS = 2 * MINUTE_MS
/** Below this many entries, a list may well lose most of them at once. */
const LONG_LIST = 20

export interface Contents {
  readonly size: number
}

/** One kind of list. */
export interface ListFormat<T extends Contents> extends Download {
  readonly name: string
  /** Throws if the text is not such a list. */
  read(text: string, source: string): T
}

/** What a list needs from the shelf that holds it. */
export interface ListHost {
  readonly cache: ListCache | undefined
  now(): number
  download(url: string, limits: Download): Promise<string>
  changed(): void
}

export interface ListStatus {
  name: string
  source: string
  entries: number
  fetchedAt?: number
  fresh: boolean
  error?: string
}

/** A file or URL and its last good contents. */
export class List<T extends Contents> {
  contents: T | undefined
  error: string | undefined
  readonly isRemote: boolean
  /** For a file, when it was last written: a mirror that has stopped goes stale like any other copy. */
  private fetchedAt: number | undefined
  private triedAt = Number.NEGATIVE_INFINITY
  private failures = 0
  private fileStamp: string | undefined
  private fetching: Promise<void> | undefined
  /** Keeps gates that started together from asking together. */
  private readonly jitter = 0.9 + Math.random() / 10

  constructor(
    private readonly format: ListFormat<T>,
    readonly source: string,
    public name: string,
    private readonly host: ListHost,
  ) {
    this.isRemote = isUrl(source)
  }

  /** Only a fresh list is evidence that something is not on it. */
  get fresh(): boolean {
    return this.fetchedAt !== undefined && this.since(this.fetchedAt) < FRESH_MS
  }

  get due(): boolean {
    const retryMs = Math.min(FIRST_RETRY_MS * 2 ** (this.failures - 1), HOUR_MS)
    return this.isRemote && this.untriedFor((this.failures > 0 ? retryMs : DAY_MS) * this.jitter)
  }

  untriedFor(ms: number): boolean {
    return this.since(this.triedAt) >= ms
  }

  /** Reads the file if it has changed, or a URL's cached copy if that is newer. Touches no network. */
  load(): void {
    if (this.isRemote) this.loadCached()
    else this.loadFile()
  }

  /** Never rejects. Callers share a fetch that is under way. */
  fetch(): Promise<void> {
    this.fetching ??= this.download().finally(() => {
      this.fetching = undefined
    })
    return this.fetching
  }

  status(): ListStatus {
    const { name, source, fetchedAt, fresh, error } = this
    return { name, source, entries: this.contents?.size ?? 0, fetchedAt, fresh, error }
  }

  /** A time in the future means that a clock was wrong, so its age is unknown. */
  private since(time: number): number {
    const age = this.host.now() - time
    return age < -HOUR_MS ? Number.POSITIVE_INFINITY : age
  }

  private loadFile(): void {
    try {
      const { mtimeMs, ctimeMs, size } = statSync(this.source)
      const stamp = `${ctimeMs} ${size}`
      if (stamp === this.fileStamp && !this.error) return
      checkSize(size, this.format.maxBytes)
      this.accept({ text: readFileSync(this.source, 'utf8'), fetchedAt: mtimeMs })
      this.fileStamp = stamp
    } catch (error) {
      this.error = reasonFor(error)
    }
  }

  private loadCached(): void {
    const copy = this.host.cache?.read(this.source)
    if (!copy || (this.fetchedAt !== undefined && this.since(copy.fetchedAt) >= this.since(this.fetchedAt)))
      return
    try {
      this.accept(copy)
      this.triedAt = copy.fetchedAt
    } catch {
      // A damaged copy is fetched again.
    }
  }

  private async download(): Promise<void> {
    try {
      const text = await this.host.download(this.source, this.format)
      const copy = { text, fetchedAt: this.host.now() }
      this.accept(copy)
      await this.host.cache?.write(this.source, copy)
    } catch (error) {
      this.error = reasonFor(error)
      this.failures++
    }
    this.triedAt = this.host.now()
  }

  private accept({ text, fetchedAt }: Copy): void {
    const contents = this.format.read(text.replace(/^\uFEFF/, ''), this.source)
    if (contents.size === 0) throw new Error('no entries')
    // Most likely cut short. If it is real, it is believed once the old copy is stale.
    const before = this.isRemote && this.fresh ? (this.contents?.size ?? 0) : 0
    if (before >= LONG_LIST && contents.size < before / 4) {
      throw new Error(`shrank from ${before} entries to ${contents.size}`)
    }
    this.contents = contents
    this.fetchedAt = fetchedAt
    this.error = undefined
    this.failures = 0
    this.host.changed()
  }
}

/** One printable line, since a parser's message may quote what a server sent. */
function reasonFor(error: unknown): string {
  const { message, cause } = error as Error
  const { code, message: detail } = (cause ?? {}) as NodeJS.ErrnoException
  return (detail || code || message).replace(/[^ -~]+/g, ' ').slice(0, 200)
}
