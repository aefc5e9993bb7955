// The combined format of nginx and Apache, with or without a virtual host before it and fields after it.
import {
  asSize,
  BAD_TIME,
  type Entry,
  isPlausible,
  isWholeSecond,
  NO_USER_AGENT,
  readTime,
  UNKNOWN_FORMAT,
  type Unreadable,
} from './entry.js'

const QUOTED = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"`
/** The client chooses the user name, brackets and all. Its quotes are escaped, so the time ends at the first `] "`. */
const USER_AND_TIME = String.raw`(?:[^\]]|\](?! +"))*?\[([^[\]]+)\]`
const LINE = new RegExp(
  String.raw`^(?:([^\s,]+) +)??(\w[\w.-]*|[\da-fA-F:.]+|unix:) +- ${USER_AND_TIME} +${QUOTED} +(\d{3}) +(\d+|-)(?: +${QUOTED} +${QUOTED}|$)`,
)
const REQUEST = /^([A-Z][A-Z_-]*) (\S+)(?: HTTP\/[\d.]+)?$/
/** nginx's stock `main` format ends with X-Forwarded-For. */
const FORWARDED_FOR = /^ "((?:(?:\d+(?:\.\d+){3}|[\da-f]*:[\da-f]*:[\da-f:.]*)(?:, ?|(?=")))+)"/i
const ESCAPE = /\\(?:x([\da-fA-F]{2})|(["\\bnrtv]))/g
/** Apache writes these as C does. */
const CONTROLS: Record<string, number> = { b: 8, t: 9, n: 10, v: 11, r: 13 }

const unescaped = (text: string, spell: (byte: number) => string): string =>
  text.includes('\\')
    ? text.replace(ESCAPE, (_, hex, letter) =>
        spell(hex ? Number.parseInt(hex, 16) : (CONTROLS[letter] ?? letter.charCodeAt(0))),
      )
    : text

/** As Node reads a header. */
const asLatin1 = (byte: number): string => String.fromCharCode(byte)
/** A quote or a backslash stays, as in a live request. */
const asInTarget = (byte: number): string =>
  byte > 32 && byte < 127 ? asLatin1(byte) : `%${byte.toString(16).toUpperCase().padStart(2, '0')}`

const MAX_STAMPS = 4096
/** Many lines share each second, though not one after another. */
const times = new Map<string, number>()

function timeOf(stamp: string): number {
  let time = times.get(stamp)
  if (time === undefined) {
    if (times.size >= MAX_STAMPS) times.clear()
    time = readTime(stamp)
    times.set(stamp, time)
  }
  return time
}

/** The time of what may be a line in this format, or NaN. */
export function peekTime(line: string): number {
  const end = line.indexOf('"') - 2
  if (end < 0 || !line.startsWith('] ', end)) return Number.NaN
  return timeOf(line.slice(line.lastIndexOf('[', end) + 1, end))
}

export function readCombined(line: string, peeked?: number): Entry | Unreadable {
  const fields = LINE.exec(line)
  if (!fields) return UNKNOWN_FORMAT
  const [
    matched,
    host,
    address = '',
    stamp = '',
    requestLine = '',
    status,
    bytes,
    referrer = '-',
    userAgent,
  ] = fields
  if (userAgent === undefined) return NO_USER_AGENT
  const trailing = line.slice(matched.length)
  if (trailing.includes('\r')) return 'it is several lines, joined by carriage returns'
  const request = REQUEST.exec(requestLine)
  if (!request) return 'what the client sent is not an HTTP request'
  const time = peeked ?? timeOf(stamp)
  if (!isPlausible(time)) return BAD_TIME
  return {
    time,
    coarse: isWholeSecond(time),
    host,
    address,
    forwardedFor: trailing ? FORWARDED_FOR.exec(trailing)?.[1] : undefined,
    method: request[1] as string,
    target: unescaped(request[2] as string, asInTarget),
    userAgent: userAgent === '-' ? '' : unescaped(userAgent, asLatin1),
    referrer: referrer === '-' ? undefined : referrer,
    status: Number(status),
    bytes: bytes === '-' ? 0 : asSize(Number(bytes)),
    recorded: undefined,
  }
}
