import { LRUCache } from 'lru-cache'
import { AI_TXT_PATH, TDMREP_PATH } from '../policy/paths.js'
import { Site } from '../policy/site.js'
import { isUnreachable } from '../policy/site-file.js'
import { SitePolicy } from '../policy/site-policy.js'
import { type FileAnswer, NO_BODY, readCapped, type Source } from '../policy/source.js'

const MAX_ORIGINS = 10_000
const MAX_TEXT_BYTES = 32 * 1024 * 1024
const FETCH_TIMEOUT_MS = 10_000
/** A site whose robots.txt is unreachable is in trouble, and is left alone for this long. */
const RETRY_MS = 60_000
const SIGNAL_FILES: readonly string[] = [AI_TXT_PATH, TDMREP_PATH]

export interface SiteCacheOptions {
  readonly userAgent: string
  readonly refreshMs: number
  readonly readsSignals: boolean
  readonly fetch: typeof fetch
}

async function fetchAnswer(url: string, { fetch, userAgent }: SiteCacheOptions): Promise<FileAnswer> {
  const init = { headers: { 'user-agent': userAgent }, signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) }
  // Node says only "fetch failed", and keeps the reason in `cause`.
  const { status, headers, body } = await fetch(url, init).catch((error) =>
    Promise.reject(error.cause ?? error),
  )
  const contentType = headers.get('content-type') ?? undefined
  return { status, contentType, body: body ? await readCapped(body as AsyncIterable<Buffer>) : NO_BODY }
}

/** An origin's files, one request at a time. */
function sourceAt(origin: string, options: SiteCacheOptions): Source {
  let last: Promise<unknown> = Promise.resolve()
  return {
    perHost: false,
    keepsBlock: true,
    async fetch(path) {
      if (!options.readsSignals && SIGNAL_FILES.includes(path)) return { status: 404, body: NO_BODY }
      const answer = last.then(() => fetchAnswer(origin + path, options))
      last = answer.catch(() => {})
      return answer
    },
  }
}

interface Entry {
  readonly site: Site
  readonly freshUntil: number
}

/** The policy files of the origins most recently visited. */
export class SiteCache {
  private readonly entries = new LRUCache<string, Entry>({ max: MAX_ORIGINS, maxSize: MAX_TEXT_BYTES })

  constructor(private readonly options: SiteCacheOptions) {}

  /** Waits for a fetch if the copy is missing or old. */
  async get(origin: string): Promise<Site> {
    const { site, freshUntil } = this.entries.get(origin) ?? this.keep(this.newSite(origin), 0)
    const now = performance.now()
    if (now >= freshUntil) site.use(now, 0, false)
    await site.fetching
    return site
  }

  private newSite(origin: string): Site {
    const { refreshMs } = this.options
    return new Site(origin, {
      source: sourceAt(origin, this.options),
      hold: (files) => new SitePolicy(files),
      fetched: (site) => {
        const freshMs = isUnreachable(site.files.robots) ? Math.min(RETRY_MS, refreshMs) : refreshMs
        this.keep(site, performance.now() + freshMs)
      },
    })
  }

  private keep(site: Site, freshUntil: number): Entry {
    const entry = { site, freshUntil }
    this.entries.set(site.host, entry, { size: site.policy.size + 1 })
    return entry
  }
}
