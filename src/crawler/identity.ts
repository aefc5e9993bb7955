import { Classifier } from '../clients/classify.js'
import type { Client } from '../clients/client.js'
import { isAi, isCrawler, KINDS, type Kind } from '../config/kinds.js'

export type CrawlerKind = Exclude<Kind, 'preview' | 'feed' | 'monitor' | 'tool' | 'browser'>

const isCrawlerKind = (kind: Kind): boolean => isCrawler(kind) || isAi(kind)

/** The User-Agent or kind does not tell a site who is asking. */
export class IdentityError extends TypeError {
  override readonly name = 'IdentityError'
}

const ADVICE = 'Name your crawler and say where to read about it: "ExampleBot/1.0 (+https://example.com/bot)"'

let classifier: Classifier | undefined

/**
 * The roles in which the site's rules must all allow a request: what a gate would take this User-Agent for,
 * and what its owner says that it is. So a stated kind can only add rules.
 */
export function rolesOf(userAgent: string | undefined, stated: CrawlerKind | undefined): Client[] {
  if (!userAgent?.trim()) throw new IdentityError(`A User-Agent is required. ${ADVICE}`)
  if (/[^ -~]/.test(userAgent)) throw new IdentityError(`A User-Agent must be printable ASCII. ${ADVICE}`)
  if (stated !== undefined && !isCrawlerKind(stated)) {
    throw new IdentityError(`"${stated}" is not one of the kinds ${KINDS.filter(isCrawlerKind).join(', ')}`)
  }
  classifier ??= new Classifier()
  const client = classifier.classify(userAgent)
  if (client.name === undefined) {
    const fault = client.kind === 'browser' ? "is a browser's" : 'names nobody'
    throw new IdentityError(`The User-Agent "${userAgent}" ${fault}. ${ADVICE}`)
  }
  const seen = isCrawlerKind(client.kind) ? client.kind : 'crawler'
  return [...new Set([seen, stated ?? seen])].map((kind) => ({ ...client, kind }))
}
