import type { Client } from '../clients/client.js'
import { isAi } from '../config/kinds.js'
import type { Terms } from '../policy/usage/terms.js'
import { rolesOf } from './identity.js'
import { type CrawlerOptions, type Settings, settingsFrom } from './options.js'
import { Permission } from './permission.js'
import { type Hop, httpUrl, isRedirect, nextHop } from './redirects.js'
import { arrivedAt, discard, peekAtHead } from './response.js'
import { Sender } from './sender.js'
import { SiteCache } from './site-cache.js'
import { unlessAborted } from './waiting.js'

const MAX_REDIRECTS = 20

const termsByResponse = new WeakMap<Response, Terms>()

/** The attribution and licence that the site states for a response that this module returned. */
export const termsOf = (response: Response): Terms => termsByResponse.get(response) ?? {}

/** Returns a response with its whole body, unless the page's own statements refuse it. */
async function readPage(received: Response, permission: Permission): Promise<Response> {
  if (!permission.readsPage || !received.ok) return received
  const { response, head } = await peekAtHead(received)
  try {
    permission.checkPage(response.headers, head)
  } catch (error) {
    discard(response)
    throw error
  }
  return response
}

/** One User-Agent, with what it has learnt of each origin. */
export class Crawler {
  private readonly roles: readonly Client[]
  private readonly settings: Settings
  private readonly sites: SiteCache
  private readonly sender: Sender

  constructor(options: CrawlerOptions) {
    this.roles = rolesOf(options.userAgent, options.kind)
    this.settings = settingsFrom(options)
    this.sites = new SiteCache({ ...this.settings, readsSignals: this.roles.some(({ kind }) => isAi(kind)) })
    this.sender = new Sender(this.settings)
  }

  async fetch(input: string | URL | Request, init?: RequestInit): Promise<Response> {
    const request = new Request(input, init)
    // The caller's own signal: a Request's copy stops following it once that Request is collected.
    const signal = init?.signal ?? (input instanceof Request ? input : request).signal
    const headers = new Headers(request.headers)
    headers.set('user-agent', this.settings.userAgent)
    const body = request.body && (await unlessAborted(request.arrayBuffer(), signal))
    let hop: Hop = { url: httpUrl(request.url), method: request.method, headers, body }
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      signal.throwIfAborted()
      const site = await unlessAborted(this.sites.get(hop.url.origin), signal)
      const permission = new Permission(hop.url, site, this.roles)
      const received = await this.sender.send(hop, permission, { ...init, signal })
      if (!isRedirect(received) || request.redirect === 'manual') {
        const response = await readPage(received, permission)
        termsByResponse.set(response, permission.terms)
        return arrivedAt(response, hop.url.href, redirects > 0)
      }
      discard(received)
      if (request.redirect === 'error') throw new TypeError(`${hop.url} redirects, and redirect is "error"`)
      hop = nextHop(hop, received)
    }
    throw new TypeError(`${request.url} redirects more than ${MAX_REDIRECTS} times`)
  }
}
