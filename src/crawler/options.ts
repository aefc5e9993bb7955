import type { CrawlerKind } from './identity.js'

export interface CrawlerOptions {
  /** Names the crawler, and is sent with every request: `ExampleBot/1.0 (+https://example.com/bot)`. */
  userAgent: string
  /** What the pages are for. An AI kind is also bound by ai.robots.txt, usage signals and page tags. */
  kind?: CrawlerKind | undefined
  /** The least time between an answer and the next request to that origin. Default: 1000. */
  gapMs?: number | undefined
  /** How often a GET or HEAD is sent again after a 429 or 503. Default: 3. */
  retries?: number | undefined
  /** A longer Crawl-delay or Retry-After throws instead of waiting. Default: two minutes. */
  maxWaitMs?: number | undefined
  /** How long an origin's files, and its 403, are remembered. Default: an hour. At most a day. */
  refreshMs?: number | undefined
  /** What sends the requests, those for the policy files included. Default: the global `fetch`. */
  fetch?: typeof fetch | undefined
}

/** RFC 9309 lets a copy be used for this long. */
const DAY_MS = 86_400_000
const DEFAULTS = { gapMs: 1000, retries: 3, maxWaitMs: 120_000, refreshMs: 3_600_000 }

export type Settings = Readonly<typeof DEFAULTS & { userAgent: string; fetch: typeof fetch }>

export function settingsFrom(options: CrawlerOptions): Settings {
  const settings = { ...DEFAULTS, userAgent: options.userAgent, fetch: options.fetch ?? globalThis.fetch }
  for (const key of Object.keys(DEFAULTS) as (keyof typeof DEFAULTS)[]) {
    const value = options[key] ?? DEFAULTS[key]
    if (typeof value !== 'number' || !(value >= 0)) throw new TypeError(`${key} must be a number, 0 or more`)
    settings[key] = Math.min(value, DAY_MS)
  }
  return settings
}
