// Header lists are flat arrays of names and values, which keeps their case, order and repeats.
import type { IncomingMessage } from 'node:http'
import type { Decision } from '../gate/decision.js'

const HOP_BY_HOP: ReadonlySet<string> = new Set([
  'connection',
  'keep-alive',
  'proxy-authenticate',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'upgrade',
])
/** If a Connection token could remove these, we and the origin would read one message two ways. */
const INDISPENSABLE: ReadonlySet<string> = new Set(['content-length', 'transfer-encoding', 'host'])
const BELIEVED_BY_APPS: ReadonlySet<string> = new Set(['x-forwarded-host', 'forwarded', 'x-real-ip'])
/** CGI-style servers read `_` as `-`. */
const OUR_OWN = /^x[-_]robotgate[-_]/
const PLAIN_CONNECTION = /^(?:keep-alive|close)$/i
/** For any other method Node would send a request without a body as chunked. */
const BODILESS_METHODS: ReadonlySet<string> = new Set(['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE'])

export const isChunked = ({ headers }: IncomingMessage): boolean =>
  /chunked\s*$/i.test(headers['transfer-encoding'] ?? '')

export const hasBody = ({ headers }: IncomingMessage): boolean =>
  headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0

/** The message's headers, less the hop-by-hop ones and any that `drop` picks by lower-case name. */
function endToEnd(message: IncomingMessage, chunked: boolean, drop?: (name: string) => boolean): string[] {
  const { rawHeaders, headers } = message
  const { connection = 'close' } = headers
  const named = PLAIN_CONNECTION.test(connection) ? undefined : connection.toLowerCase().split(/\s*,\s*/)
  const kept: string[] = []
  for (let at = 0; at < rawHeaders.length; at += 2) {
    const name = rawHeaders[at] as string
    const lower = name.toLowerCase()
    if (HOP_BY_HOP.has(lower) || drop?.(lower)) continue
    if (named?.includes(lower) && !INDISPENSABLE.has(lower)) continue
    if (!chunked && (lower === 'transfer-encoding' || lower === 'trailer')) continue
    kept.push(name, rawHeaders[at + 1] as string)
  }
  if (/[^\0-\x7f]/.test(headers['content-disposition'] ?? '')) moveLengthLast(kept)
  return kept
}

/** Node re-encodes a Content-Disposition that comes after Content-Length. */
function moveLengthLast(headers: string[]): void {
  const at = headers.findIndex((name, index) => index % 2 === 0 && name.toLowerCase() === 'content-length')
  if (at !== -1) headers.push(...headers.splice(at, 2))
}

export function headersForOrigin(
  request: IncomingMessage,
  decision: Decision,
  defaultHost: string,
): string[] {
  const { from, client, identity } = decision
  const { headers, method = '' } = request
  const chunked = isChunked(request)
  const proto = headers['x-forwarded-proto']
  const sent = endToEnd(request, chunked, (name) => {
    if (name === 'x-forwarded-for' || OUR_OWN.test(name)) return true
    return !from.peerIsInternal && BELIEVED_BY_APPS.has(name)
  })
  if (headers.host === undefined) sent.unshift('Host', defaultHost)
  if (!chunked && headers['content-length'] === undefined && !BODILESS_METHODS.has(method)) {
    sent.push('Content-Length', '0')
  }
  const forwardedFor = headers['x-forwarded-for']
  sent.push('X-Forwarded-For', forwardedFor ? `${forwardedFor}, ${from.peer.text}` : from.peer.text)
  if (proto === undefined) sent.push('X-Forwarded-Proto', 'http')
  sent.push('X-Robotgate-Kind', client.kind)
  if (client.name) sent.push('X-Robotgate-Name', client.name)
  sent.push('X-Robotgate-Identity', identity)
  return sent
}

export function headersForClient(response: IncomingMessage, request: IncomingMessage): string[] {
  const { statusCode } = response
  const mayHaveBody = request.method !== 'HEAD' && statusCode !== 204 && statusCode !== 304
  return endToEnd(response, mayHaveBody && request.httpVersionMinor > 0 && isChunked(response))
}

/** A response head as bytes, for the responses that Node's server cannot write as they came. */
export function rawHead(
  status: number | undefined,
  reason: string | undefined,
  headers: readonly string[],
): Buffer {
  const fields = headers.map((text, index) => text + (index % 2 === 0 ? ': ' : '\r\n')).join('')
  return Buffer.from(`HTTP/1.1 ${status} ${reason}\r\n${fields}\r\n`, 'latin1')
}

export const pairsOf = (flat: readonly string[]): [string, string][] =>
  flat.flatMap((name, index): [string, string][] =>
    index % 2 === 0 ? [[name, flat[index + 1] as string]] : [],
  )
