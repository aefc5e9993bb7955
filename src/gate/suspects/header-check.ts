import type { Decision } from '../decision.js'
import { namesLanguage } from '../role.js'
import type { Guise } from './guise.js'
import { NO_ENCODING, NO_LANGUAGE, NO_SEC_FETCH } from './signals.js'

/** A header is taken to get through while more than one page in this many brings it. */
const CREDIT_PER_SIGHTING = 20
const ENOUGH_CREDIT = 100
const MAX_CREDIT = 2000

/** A header that browsers send. A CDN or front proxy may strip it from everybody, and then it says nothing. */
class UsualHeader {
  private credit = 0

  constructor(private readonly signal: number) {}

  signalFor(isPresent: boolean, isDirect: boolean): number {
    if (isPresent) {
      this.credit = Math.min(MAX_CREDIT, this.credit + CREDIT_PER_SIGHTING)
      return 0
    }
    if (this.credit > 0) this.credit--
    return isDirect || this.credit >= ENOUGH_CREDIT ? this.signal : 0
  }
}

/** The signals in a single request's headers. */
export class HeaderCheck {
  private readonly language = new UsualHeader(NO_LANGUAGE)
  private readonly encoding = new UsualHeader(NO_ENCODING)
  private readonly secFetch = new UsualHeader(NO_SEC_FETCH)

  signalsFor({ request: { headers }, from }: Decision, guise: Guise): number {
    const isDirect = !from.peerIsInternal && !from.shared && !from.relayed
    const encoding = headers['accept-encoding']
    const owesSecFetch = guise.sendsSecFetch && headers['x-forwarded-proto'] === 'https'
    return (
      this.language.signalFor(namesLanguage(headers), isDirect) |
      this.encoding.signalFor(encoding !== undefined && encoding !== 'identity', isDirect) |
      (owesSecFetch ? this.secFetch.signalFor(headers['sec-fetch-dest'] !== undefined, isDirect) : 0)
    )
  }
}
