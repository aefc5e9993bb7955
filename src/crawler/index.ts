import { LRUCache } from 'lru-cache'
import { Crawler } from './crawler.js'
import type { CrawlerOptions } from './options.js'

export type { Terms } from '../policy/usage/terms.js'
export { termsOf } from './crawler.js'
export { type CrawlerKind, IdentityError } from './identity.js'
export type { CrawlerOptions } from './options.js'
export { type RefusalCode, RefusedError } from './refusal.js'

export type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>

const MAX_USER_AGENTS = 100

/**
 * A `fetch` that does only what each site allows, and rejects with a RefusedError otherwise.
 *
 * @example
 * const fetch = createFetch({ userAgent: 'ExampleBot/1.0 (+https://example.com/bot)', kind: 'ai-training' })
 * const page = await (await fetch('https://example.org/')).text()
 */
export function createFetch(options: CrawlerOptions | string): Fetch {
  const crawler = new Crawler(typeof options === 'string' ? { userAgent: options } : { ...options })
  return (input, init) => crawler.fetch(input, init)
}

// Taken now, so that `fetch` below may replace the global one.
const plainFetch = globalThis.fetch
const byUserAgent = new LRUCache<string, Fetch>({
  max: MAX_USER_AGENTS,
  memoMethod: (userAgent) => createFetch({ userAgent, fetch: plainFetch }),
})

/** `createFetch` with its defaults, for the User-Agent in each request's own headers. */
export const fetch: Fetch = async (input, init) => {
  const headers = new Headers(init?.headers ?? (input instanceof Request ? input.headers : undefined))
  return byUserAgent.memo(headers.get('user-agent') ?? '')(input, init)
}
