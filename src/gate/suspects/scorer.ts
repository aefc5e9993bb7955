import type { IncomingHttpHeaders } from 'node:http'
import { subscriberOf } from '../../clients/address.js'
import type { Verifier } from '../../clients/verify/verifier.js'
import { isRead } from '../../policy/file-rules.js'
import type { Target } from '../../robots/target.js'
import type { Decision } from '../decision.js'
import { roleOf } from '../role.js'
import type { Guise } from './guise.js'
import { type Approach, Habits } from './habits.js'
import { hashText } from './hash.js'
import { HeaderCheck } from './header-check.js'
import { CRAWLER_RANGE, conviction, NO_ASSETS, NO_USER_AGENT } from './signals.js'

/** Sitemaps, feeds and APIs: lists of a site's content that are written for programs. */
const INDEX = /sitemap[^/]*\.xml|\/(?:feed|rss|atom|api|wp-json)(?:\/|$)|\.(?:rss|atom|json)$/

function approachTo({ path }: Target, headers: IncomingHttpHeaders): Approach {
  // Referrer-Policy can withhold Referer, but not Sec-Fetch-Site.
  if (headers.referer || (headers['sec-fetch-site'] ?? 'none') !== 'none') return 'link'
  return INDEX.test(path) ? 'index' : 'unreferred'
}

const clientHash = ({ from }: Decision, guise: Guise): number =>
  hashText(subscriberOf(from.address), guise.hash)

/** Tells the scripts among those who claim to be browsers. Only requests for pages are ever suspects. */
export class Scorer {
  private readonly headers = new HeaderCheck()
  private readonly habits = new Habits()

  constructor(
    private readonly verifier: Verifier,
    private readonly clock: () => number,
  ) {}

  score(decision: Decision, guise: Guise, target: Target): void {
    const { request, from } = decision
    if (request.rehearsal || !isRead(request.method)) return
    // An API's own customers often send a token and no User-Agent.
    if (guise.silent && request.headers.authorization) return
    const role = roleOf(request, target)
    if (role === 'asset') this.habits.sawAsset(clientHash(decision, guise))
    if (role !== 'page') return

    let signals = this.headerSignals(decision, guise)
    if (!from.shared) {
      signals |= this.habitSignals(decision, guise, target)
      // The look-up is the dearest step, so it is made only where it could count.
      if (conviction(signals | CRAWLER_RANGE) && !guise.silent && this.verifier.crawlerAt(from.address))
        signals |= CRAWLER_RANGE
    }
    const reasons = conviction(signals)
    if (!reasons) return
    decision.suspect = true
    decision.reasons = reasons
  }

  private headerSignals(decision: Decision, guise: Guise): number {
    // One that does not claim to be a browser owes none of a browser's headers.
    if (guise.silent) return NO_USER_AGENT
    return guise.isTextBrowser || decision.request.partialHeaders
      ? 0
      : this.headers.signalsFor(decision, guise)
  }

  private habitSignals(decision: Decision, guise: Guise, target: Target): number {
    // A health check may add a new query each time, to get past caches.
    const page = hashText(guise.silent ? target.path : target.written)
    const approach = approachTo(target, decision.request.headers)
    const signals = this.habits.sawPage(clientHash(decision, guise), page, approach, this.clock())
    return guise.isTextBrowser ? signals & ~NO_ASSETS : signals
  }
}
