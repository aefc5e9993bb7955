// The combined format of nginx and Apache, with or without a virtual host before it and fields after it.
import {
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
const LINE = new RegExp(
  String.raw`^(?:([^\s,]+) +)??(\w[\w.-]*|[\da-fA-F:.]+|unix:) +- [^[]*\[([^\]]+)\] +${QUOTED} +(\d{3}) +(\d+|-)(?: +${QUOTED} +${QUOTED}|$)`,
)
const REQUEST = /^([A-Z][A-Z_-]*) (\S+)(?: HTTP\/[\d.]+)?$/
/** nginx's stock `main` format ends with X-Forwarded-For. */
const FORWARDED_FOR = /^ "((?:(?:\d+(?:\.\d+){3}|[\da-f]*:[\da-f]*:[\da-f:.]*)(?:, ?|(?=")))+)"/i
const ESCAPE = /\\(?:x([\da-f]{2})|(["\\]))/gi

const unescaped = (text: string, byte: (hex: string) => string): string =>
  text.includes('\\') ? text.replace(ESCAPE, (_, hex, plain) => plain ?? byte(hex)) : text

/** As Node reads a header. */
const asLatin1 = (hex: string): string => String.fromCharCode(Number.parseInt(hex, 16))
const asPercent = (hex: string): string => `%${hex.toUpperCase()}`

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
  const start = line.indexOf('[') + 1
  return start > 0 ? timeOf(line.slice(start, line.indexOf(']', start))) : Number.NaN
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
    target: unescaped(request[2] as string, asPercent),
    userAgent: userAgent === '-' ? '' : unescaped(userAgent, asLatin1),
    referrer: referrer === '-' ? undefined : referrer,
    status: Number(status),
    bytes: bytes === '-' ? 0 : Number(bytes),
    recorded: undefined,
  }
}
