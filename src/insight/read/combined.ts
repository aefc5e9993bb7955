// The combined format of nginx and Apache, with or without a virtual host before it and fields after it.
import {
  BAD_TIME,
  type Entry,
  isPlausible,
  NO_USER_AGENT,
  readTime,
  UNKNOWN_FORMAT,
  type Unreadable,
} from './entry.js'

const QUOTED = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"`
const LINE = new RegExp(
  String.raw`^(?:([^\s,]+) +)??([\w.-]+|[\da-fA-F:.]+|unix:) +- [^[]*\[([^\]]+)\] +${QUOTED} +(\d{3}) +(\d+|-)(?: +${QUOTED} +${QUOTED}|$)`,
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

/** Neighbouring lines mostly share their second. */
const last = { stamp: '', time: Number.NaN }

export function readCombined(line: string): Entry | Unreadable {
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
  const request = REQUEST.exec(requestLine)
  if (!request) return 'what the client sent is not an HTTP request'
  if (stamp !== last.stamp) {
    last.stamp = stamp
    last.time = readTime(stamp)
  }
  if (!isPlausible(last.time)) return BAD_TIME
  return {
    time: last.time,
    coarse: last.time % 1000 === 0,
    host,
    address,
    forwardedFor:
      matched.length < line.length ? FORWARDED_FOR.exec(line.slice(matched.length))?.[1] : undefined,
    method: request[1] as string,
    target: unescaped(request[2] as string, asPercent),
    userAgent: userAgent === '-' ? '' : unescaped(userAgent, asLatin1),
    referrer: referrer === '-' ? undefined : referrer,
    status: Number(status),
    bytes: bytes === '-' ? 0 : Number(bytes),
    recorded: undefined,
  }
}
