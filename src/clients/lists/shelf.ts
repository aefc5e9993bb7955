import { join } from 'node:path'
import { isUrl } from '../../config/endpoints.js'
import { type Download, download } from './download.js'
import { type Contents, List, type ListFormat, type ListHost, type ListStatus, MINUTE_MS } from './list.js'
import { ListCache } from './list-cache.js'

export interface ShelfEnvironment {
  now(): number
  warn(message: string): void
  readonly fetch: typeof fetch
  readonly fetchTimeoutMs: number
}

/** Asks for a list. Undefined for a URL when offline. */
export type OpenList = <T extends Contents>(
  format: ListFormat<T>,
  source: string,
  name: string,
) => List<T> | undefined

const NAMED_FAILURES = 3

/** Every list in use, of whatever kind, and the one timer that refreshes them. */
export class Shelf implements ListHost {
  cache: ListCache | undefined
  private lists = new Map<string, List<Contents>>()
  private timer: NodeJS.Timeout | undefined
  private sweeping: Promise<void> | undefined
  private readonly downloads = new Set<AbortController>()
  private readonly reported = new WeakSet<List<Contents>>()
  private restocking = false
  private closed = false

  constructor(
    private readonly environment: ShelfEnvironment,
    private readonly onChange: () => void,
  ) {}

  get started(): boolean {
    return this.timer !== undefined
  }

  /** Keeps the lists that `choose` opens, to be fetched in that order, and drops the rest. */
  restock(
    settings: { offline: boolean; stateDir: string | undefined },
    choose: (open: OpenList) => void,
  ): void {
    const before = this.lists
    this.lists = new Map()
    this.cache = settings.stateDir ? new ListCache(join(settings.stateDir, 'lists')) : undefined
    choose(<T extends Contents>(format: ListFormat<T>, source: string, name: string) => {
      if (settings.offline && isUrl(source)) return undefined
      const key = `${format.name} ${source}`
      if (!this.lists.has(key)) {
        const list = before.get(key) ?? new List(format, source, name, this)
        list.name = name
        this.lists.set(key, list)
      }
      return this.lists.get(key) as List<T>
    })
    this.restocking = true
    for (const list of this.lists.values()) list.load()
    this.restocking = false
    this.changed()
    this.reportFailures()
    if (this.started) setImmediate(() => void this.refresh()).unref()
  }

  start(): void {
    if (this.started || this.closed) return
    this.timer = setInterval(() => void this.refresh(), MINUTE_MS).unref()
    void this.refresh()
  }

  close(): void {
    this.closed = true
    clearInterval(this.timer)
    for (const each of this.downloads) each.abort()
  }

  /** Reads the files that have changed and fetches the URLs that are due. */
  refresh(): Promise<void> {
    for (const list of this.lists.values()) if (!list.isRemote) list.load()
    this.sweeping ??= this.fetchDue().finally(() => {
      this.sweeping = undefined
    })
    return this.sweeping
  }

  status(): ListStatus[] {
    return [...this.lists.values()].map((list) => list.status())
  }

  now(): number {
    return this.environment.now()
  }

  changed(): void {
    if (!this.restocking) this.onChange()
  }

  async download(url: string, limits: Download): Promise<string> {
    if (this.closed) throw new Error('closed')
    const { fetch, fetchTimeoutMs } = this.environment
    const controller = new AbortController()
    const deadline = setTimeout(() => controller.abort(new Error('timed out')), fetchTimeoutMs).unref()
    this.downloads.add(controller)
    try {
      return await download(fetch, url, limits, controller.signal)
    } finally {
      clearTimeout(deadline)
      this.downloads.delete(controller)
    }
  }

  /** One at a time: each needs a thread to resolve its host, and so may a connection to the origin. */
  private async fetchDue(): Promise<void> {
    const tried = new Set<List<Contents>>()
    while (!this.closed) {
      const list = [...this.lists.values()].find((each) => each.due && !tried.has(each))
      if (!list) return this.reportFailures()
      tried.add(list)
      // Another process may just have fetched it.
      list.load()
      if (list.due) await list.fetch()
    }
  }

  /** Once for each outage, and in one message, since a host with no way out fails them all. */
  private reportFailures(): void {
    const failures: string[] = []
    for (const list of this.lists.values()) {
      if (!list.error) this.reported.delete(list)
      else if (!this.reported.has(list)) {
        this.reported.add(list)
        failures.push(`${list.source} (${list.error})`)
      }
    }
    if (failures.length === 0) return
    const more = failures.length > NAMED_FAILURES ? ` and ${failures.length - NAMED_FAILURES} more lists` : ''
    this.environment.warn(
      `Could not read ${failures.slice(0, NAMED_FAILURES).join(', ')}${more}. Any earlier copy stays in use.`,
    )
  }
}
