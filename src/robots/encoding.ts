// Rules and targets are compared in one spelling, so that `/%78`, `/x` and raw UTF-8 meet.

/** Anything but the characters that already stand for themselves. */
const RESPELLED = /%[0-9a-f]{2}|[^\w.~!&'()+,;=:@/?-]/gi
const NEEDS_RESPELLING = /[^\w.~!&'()+,;=:@/?-]/
const PATTERN_NEEDS_RESPELLING = /[^\w.~!&'()+,;=:@/?*$-]|\$./s
const UNRESERVED = /[\w.~-]/
const NON_ASCII = /[^\0-\x7f]/

const escapeByte = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`

function respell(found: string): string {
  if (found.length === 1) return escapeByte(found.charCodeAt(0))
  const decoded = String.fromCharCode(Number.parseInt(found.slice(1), 16))
  return UNRESERVED.test(decoded) ? decoded : found.toUpperCase()
}

/** Text as a string of its UTF-8 bytes, one character each. */
export const toBytes = (text: string): string =>
  NON_ASCII.test(text) ? Buffer.from(text).toString('latin1') : text

export const fromBytes = (bytes: string): string =>
  NON_ASCII.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes

/** RFC 9309 section 2.2.2: unreserved characters decoded, unsafe ones (and `*`, `$`) escaped. */
const canonical = (bytes: string): string => bytes.replace(RESPELLED, respell)

export const canonicalText = (text: string): string =>
  NEEDS_RESPELLING.test(text) ? canonical(toBytes(text)) : text

/** The same for a rule, in which `*` and a final `$` keep their meaning. */
export function canonicalPattern(bytes: string): string {
  if (!PATTERN_NEEDS_RESPELLING.test(bytes)) return bytes
  const anchored = bytes.endsWith('$')
  const literals = (anchored ? bytes.slice(0, -1) : bytes).split('*')
  return literals.map(canonical).join('*') + (anchored ? '$' : '')
}
