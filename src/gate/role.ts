import type { IncomingHttpHeaders } from 'node:http'
import type { Target } from '../robots/target.js'
import { isAsset } from './assets.js'
import type { RequestFacts } from './decision.js'

/**
 * What a request is to the browser that sent it: a page to show, a part of one, or work that nobody sees.
 * Whatever shows no sign of a browser is a page, so that a script gains nothing by the URL that it picks.
 */
export type Role = 'page' | 'asset' | 'background'

/** Every browser names a language. Node's fetch sends `*`. */
export const namesLanguage = (headers: IncomingHttpHeaders): boolean =>
  (headers['accept-language']?.length ?? 0) > 1

const isPrefetch = (headers: IncomingHttpHeaders): boolean =>
  (headers['sec-purpose'] ?? headers.purpose ?? headers['x-moz']) !== undefined

/** Over plain http no Sec-Fetch-* says so. */
const isFromScript = (headers: IncomingHttpHeaders): boolean =>
  headers.origin !== undefined ||
  headers['x-requested-with'] === 'XMLHttpRequest' ||
  (headers.accept?.startsWith('application/json') ?? false)

export function roleOf({ headers, partialHeaders }: RequestFacts, target: Target): Role {
  if (partialHeaders) return isAsset(target) ? 'asset' : 'page'
  const hasMetadata = headers['sec-fetch-dest'] !== undefined
  const mode = headers['sec-fetch-mode']
  // A service worker that passes a navigation on may call it same-origin.
  const navigates =
    mode === 'navigate' ||
    ((!hasMetadata || mode === 'same-origin') && headers.accept?.startsWith('text/html'))
  if (navigates) return isPrefetch(headers) ? 'background' : 'page'
  const hasContext = hasMetadata || headers.referer !== undefined
  if (!hasContext && !namesLanguage(headers)) return 'page'
  if (isAsset(target)) return 'asset'
  return namesLanguage(headers) && (hasContext || isFromScript(headers)) ? 'background' : 'page'
}
