// Header lists are flat arrays of names and values, which keeps their case, order and repeats.
import type { IncomingMessage } from 'node:http'
import { addLabels, askForReadablePage, pairsOf } from '../gate/app-headers.js'
import type { Decision } from '../gate/decision.js'
import { readTarget } from '../robots/target.js'
import {
  BELIEVED_BY_APPS,
  fieldName,
  fieldOf,
  HOP_BY_HOP,
  INDISPENSABLE,
  indexOfField,
  OF_CHUNKS,
  REWRITTEN,
} from './fields.js'
import { isChunked, isEncrypted, speaksHttp11 } from './framing.js'

/** Writing this sends a head without waiting for a body. */
export const NOTHING = Buffer.alloc(0)

const PLAIN_CONNECTION = /^(?:keep-alive|close)$/i
const NON_ASCII = /[^\0-\x7f]/
/** For any other method Node would send a request without a body as chunked. */
const BODILESS_METHODS: ReadonlySet<string> = new Set(['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE'])

/** The traits of the fields that this client may not pass to the origin. */
const withheld = ({ from }: Decision): number =>
  from.peerIsInternal ? REWRITTEN : REWRITTEN | BELIEVED_BY_APPS

/** The message's headers, less the hop-by-hop ones and any with one of the `dropped` traits. */
function endToEnd(message: IncomingMessage, chunked: boolean, dropped = 0): string[] {
  const { rawHeaders } = message
  const unwanted = dropped | HOP_BY_HOP | (chunked ? 0 : OF_CHUNKS)
  const kept: string[] = []
  let namesOthers = false
  let mayBeReencoded = false
  for (let at = 0; at < rawHeaders.length; at += 2) {
    const { written, lower, traits } = fieldName(rawHeaders[at] as string)
    const value = rawHeaders[at + 1] as string
    if (traits & unwanted) namesOthers ||= lower === 'connection' && !PLAIN_CONNECTION.test(value)
    else {
      kept.push(written, value)
      mayBeReencoded ||= lower === 'content-disposition' && NON_ASCII.test(value)
    }
  }
  if (mayBeReencoded) moveLengthLast(kept)
  return namesOthers ? withoutNamed(kept, fieldOf(message, 'connection') as string) : kept
}

function withoutNamed(fields: readonly string[], connection: string): string[] {
  const named = new Set(
    connection
      .toLowerCase()
      .split(',')
      .map((token) => token.trim()),
  )
  return pairsOf(fields)
    .filter(([name]) => {
      const { lower, traits } = fieldName(name)
      return traits & INDISPENSABLE || !named.has(lower)
    })
    .flat()
}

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
  // Any other coding has been refused as ambiguous.
  const chunked = headers['transfer-encoding'] !== undefined
  const sent = endToEnd(request, chunked, withheld(decision))
  askForReadablePage(sent, decision)
  if (headers.host === undefined) {
    sent.unshift('Host', readTarget(decision.request.target).authority ?? defaultHost)
  }
  if (!chunked && headers['content-length'] === undefined && !BODILESS_METHODS.has(method)) {
    sent.push('Content-Length', '0')
  }
  const forwardedFor = headers['x-forwarded-for']
  sent.push('X-Forwarded-For', forwardedFor ? [forwardedFor, from.peer.text].join(', ') : from.peer.text)
  // A Connection token may have removed the one that came.
  if (headers['x-forwarded-proto'] === undefined || indexOfField(sent, 'x-forwarded-proto') === -1) {
    sent.push('X-Forwarded-Proto', isEncrypted(request) ? 'https' : 'http')
  }
  return addLabels(sent, decision)
}

/** Some servers merge trailers into the headers, so what a header may not say a trailer may not either. */
export function trailersForOrigin(request: IncomingMessage, decision: Decision): [string, string][] {
  const unwanted = withheld(decision) | INDISPENSABLE
  return pairsOf(request.rawTrailers).filter(([name]) => !(fieldName(name).traits & unwanted))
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
    if (name === 'Link' || indexOfField(response.rawHeaders, fieldName(name).lower) === -1)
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
