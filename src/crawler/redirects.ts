import { isUrl } from '../config/endpoints.js'

/** One request of a chain. Its body is held whole, since a 307 asks for it again. */
export interface Hop {
  readonly url: URL
  readonly method: string
  readonly headers: Headers
  readonly body: ArrayBuffer | null
}

const REDIRECTS = new Set([301, 302, 303, 307, 308])
const CREDENTIALS = ['authorization', 'proxy-authorization', 'cookie', 'host']
const BODY_HEADERS = ['type', 'length', 'encoding', 'language', 'location'].map((name) => `content-${name}`)

export function httpUrl(text: string, base?: URL): URL {
  const url = new URL(text, base)
  if (!isUrl(url.href)) throw new TypeError(`${url.href} is not an http or https URL`)
  url.hash = ''
  return url
}

export const isRedirect = ({ status, headers }: Response): boolean =>
  REDIRECTS.has(status) && headers.has('location')

/** The request that a redirect asks for, by the Fetch standard. */
export function nextHop(hop: Hop, { status, headers: received }: Response): Hop {
  // Headers hold bytes, and servers send raw UTF-8 here.
  const url = httpUrl(Buffer.from(received.get('location') ?? '', 'latin1').toString(), hop.url)
  const headers = new Headers(hop.headers)
  if (url.origin !== hop.url.origin) for (const name of CREDENTIALS) headers.delete(name)
  const becomesGet = status === 303 ? hop.method !== 'HEAD' : status < 303 && hop.method === 'POST'
  if (!becomesGet) return { ...hop, url, headers }
  for (const name of BODY_HEADERS) headers.delete(name)
  return { url, headers, method: 'GET', body: null }
}
