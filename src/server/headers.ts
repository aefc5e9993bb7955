// Header lists are flat arrays of names and values, which keeps their case, order and repeats.
import type { IncomingMessage } from 'node:http'
import { addLabels, askForReadablePage, isLabel, pairsOf } from '../gate/app-headers.js'
import type { Decision } from '../gate/decision.js'
import { readTarget } from '../robots/target.js'
import { fieldOf, isChunked, isEncrypted, speaksHttp11 } from './framing.js'

/** Writing this sends a head without waiting for a body. */
export const NOTHING = Buffer.alloc(0)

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
// CGI-style servers read `_` as `-`.
const BELIEVED_BY_APPS = /^(?:x[-_]forwarded[-_]host|forwarded|x[-_]real[-_]ip)$/
/** Every name above starts with one of these, which spares most fields a closer look. */
const DROPPED_INITIALS = Array.from({ length: 128 }, (_, code) =>
  'cfkptux'.includes(String.fromCharCode(code)),
)
const NON_ASCII = /[^\0-\x7f]/
const PLAIN_CONNECTION = /^(?:keep-alive|close)$/i
/** For any other method Node would send a request without a body as chunked. */
const BODILESS_METHODS: ReadonlySet<string> = new Set(['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE'])

type Drop = (lowerCaseName: string) => boolean

const fromInside: Drop = (name) => name === 'x-forwarded-for' || isLabel(name)
const fromOutside: Drop = (name) => fromInside(name) || BELIEVED_BY_APPS.test(name)
const dropFor = ({ from }: Decision): Drop => (from.peerIsInternal ? fromInside : fromOutside)

/** The message's headers, less the hop-by-hop ones and any that `drop` picks. */
function endToEnd(message: IncomingMessage, chunked: boolean, drop?: Drop): string[] {
  const { rawHeaders } = message
  const connection = fieldOf(message, 'connection') ?? 'close'
  const named = PLAIN_CONNECTION.test(connection) ? undefined : connection.toLowerCase().split(/\s*,\s*/)
  const kept: string[] = []
  for (let at = 0; at < rawHeaders.length; at += 2) {
    const name = rawHeaders[at] as string
    if (named || DROPPED_INITIALS[name.charCodeAt(0) | 32]) {
      const lower = name.toLowerCase()
      if (HOP_BY_HOP.has(lower) || drop?.(lower)) continue
      if (named?.includes(lower) && !INDISPENSABLE.has(lower)) continue
      if (!chunked && (lower === 'transfer-encoding' || lower === 'trailer')) continue
    }
    kept.push(name, rawHeaders[at + 1] as string)
  }
  const disposition = fieldOf(message, 'content-disposition')
  if (disposition && NON_ASCII.test(disposition)) moveLengthLast(kept)
  return kept
}

const indexOfField = (headers: readonly string[], lowerCaseName: string): number =>
  headers.findIndex((name, index) => index % 2 === 0 && name.toLowerCase() === lowerCaseName)

/** Node re-encodes a Content-Disposition that comes after Content-Length. */
function moveLengthLast(headers: string[]): void {
  const at = indexOfField(headers, 'content-length')
  if (at !== -1) headers.push(...headers.splice(at, 2))
}

export function headersForOrigin(
  request: IncomingMessage,
  decision: Decision,
  defaultHost: string,
): string[] {
  const { from } = decision
  const { headers, method = '' } = request
  const chunked = isChunked(request)
  const sent = endToEnd(request, chunked, dropFor(decision))
  askForReadablePage(sent, decision)
  if (headers.host === undefined) {
    sent.unshift('Host', readTarget(decision.request.target).authority ?? defaultHost)
  }
  if (!chunked && headers['content-length'] === undefined && !BODILESS_METHODS.has(method)) {
    sent.push('Content-Length', '0')
  }
  const forwardedFor = headers['x-forwarded-for']
  sent.push('X-Forwarded-For', forwardedFor ? `${forwardedFor}, ${from.peer.text}` : from.peer.text)
  // A Connection token may have removed the one that came.
  if (headers['x-forwarded-proto'] === undefined || indexOfField(sent, 'x-forwarded-proto') === -1) {
    sent.push('X-Forwarded-Proto', isEncrypted(request) ? 'https' : 'http')
  }
  return addLabels(sent, decision)
}

/** Some servers merge trailers into the headers, so what a header may not say a trailer may not either. */
export function trailersForOrigin(request: IncomingMessage, decision: Decision): [string, string][] {
  const drop = dropFor(decision)
  return pairsOf(request.rawTrailers).filter(([name]) => {
    const lower = name.toLowerCase()
    return !drop(lower) && !INDISPENSABLE.has(lower)
  })
}

/** Of `added`, a field that the origin sent itself is left to the origin. Links add up. */
export function headersForClient(
  response: IncomingMessage,
  request: IncomingMessage,
  added: readonly string[],
): string[] {
  const { statusCode } = response
  const mayHaveBody = request.method !== 'HEAD' && statusCode !== 204 && statusCode !== 304
  const sent = endToEnd(response, mayHaveBody && speaksHttp11(request) && isChunked(response))
  for (let at = 0; at < added.length; at += 2) {
    const name = added[at] as string
    if (name === 'Link' || fieldOf(response, name.toLowerCase()) === undefined)
      sent.push(name, added[at + 1] as string)
  }
  return sent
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
