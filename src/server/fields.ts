// What a header's name means to a relay. Every name of every message comes through here.
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http'
import { isLabel } from '../gate/app-headers.js'

// A name's traits, one bit each.
export const HOP_BY_HOP = 1
/** It describes a chunked body. */
export const OF_CHUNKS = 2
/** If a Connection token could remove it, we and the origin would read one message two ways. */
export const INDISPENSABLE = 4
/** The gate writes it anew. */
export const REWRITTEN = 8
export const BELIEVED_BY_APPS = 16

const TRAITS: ReadonlyMap<string, number> = new Map([
  ['connection', HOP_BY_HOP],
  ['keep-alive', HOP_BY_HOP],
  ['proxy-authenticate', HOP_BY_HOP],
  ['proxy-authorization', HOP_BY_HOP],
  ['proxy-connection', HOP_BY_HOP],
  ['te', HOP_BY_HOP],
  ['upgrade', HOP_BY_HOP],
  ['trailer', OF_CHUNKS],
  ['transfer-encoding', OF_CHUNKS | INDISPENSABLE],
  ['content-length', INDISPENSABLE],
  ['host', INDISPENSABLE],
  ['x-forwarded-for', REWRITTEN],
])
// CGI-style servers read `_` as `-`.
const FORWARDING = /^(?:x[-_]forwarded[-_]host|forwarded|x[-_]real[-_]ip)$/

function traitsOf(lower: string): number {
  if (isLabel(lower)) return REWRITTEN
  return FORWARDING.test(lower) ? BELIEVED_BY_APPS : (TRAITS.get(lower) ?? 0)
}

export interface FieldName {
  readonly written: string
  readonly lower: string
  readonly traits: number
}

const SLOTS = 4096
const MAX_REMEMBERED_LENGTH = 64
/** Each name has one slot, found without reading all of it. A Map would hash every name of every message. */
const remembered = new Array<FieldName | undefined>(SLOTS).fill(undefined)

export function fieldName(written: string): FieldName {
  const { length } = written
  const ends = written.charCodeAt(0) * 31 + written.charCodeAt(length - 1)
  const inner = written.charCodeAt(length >> 1) * 31 + written.charCodeAt((3 * length) >> 2)
  const slot = (length * 1021 + ends * 67 + inner) & (SLOTS - 1)
  const known = remembered[slot]
  if (known?.written === written) return known
  const lower = written.toLowerCase()
  const name = { written, lower, traits: traitsOf(lower) }
  if (length <= MAX_REMEMBERED_LENGTH) remembered[slot] = name
  return name
}

/** Where a name first stands in a flat list of names and values, or -1. */
export function indexOfField(fields: readonly string[], lowerCaseName: string, from = 0): number {
  for (let at = from; at < fields.length; at += 2) {
    const name = fields[at] as string
    if (name.length === lowerCaseName.length && fieldName(name).lower === lowerCaseName) return at
  }
  return -1
}

/** Like `message.headers[name]`, which for a response would first build an object of every field. */
export function fieldOf({ rawHeaders }: IncomingMessage, lowerCaseName: string): string | undefined {
  let joined: string | undefined
  let at = indexOfField(rawHeaders, lowerCaseName)
  for (; at !== -1; at = indexOfField(rawHeaders, lowerCaseName, at + 2))
    joined = joined === undefined ? rawHeaders[at + 1] : `${joined}, ${rawHeaders[at + 1]}`
  return joined
}

/** Repeated fields are joined. Otherwise we would judge the first User-Agent or Host while the origin gets both. */
export function headersOf(rawHeaders: readonly string[]): IncomingHttpHeaders {
  const headers: Record<string, string> = {}
  for (let at = 0; at < rawHeaders.length; at += 2) {
    const { lower } = fieldName(rawHeaders[at] as string)
    const value = rawHeaders[at + 1] as string
    const earlier = headers[lower]
    headers[lower] =
      typeof earlier === 'string' ? `${earlier}${lower === 'cookie' ? ';' : ','} ${value}` : value
  }
  return headers
}
