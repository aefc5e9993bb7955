// The JSON access logs of Caddy and Traefik.
import { isKeys } from '../../config/files.js'
import {
  asSize,
  BAD_TIME,
  type Entry,
  isPlausible,
  isWholeSecond,
  readTime,
  UNKNOWN_FORMAT,
  type Unreadable,
} from './entry.js'

export type Fields = Record<PropertyKey, unknown>

export const textIn = (value: unknown): string | undefined =>
  typeof value === 'string' && value ? value : undefined

export function numberIn(value: unknown): number {
  const number = typeof value === 'string' ? Number(value) : value
  return typeof number === 'number' && Number.isFinite(number) && number > 0 ? number : 0
}

/** Seconds by default. Caddy's `time_format` can make it milliseconds, nanoseconds or text. */
const caddyTime = (ts: unknown): number =>
  typeof ts === 'number'
    ? ([ts * 1000, ts, ts / 1e6].find(isPlausible) ?? Number.NaN)
    : readTime(textIn(ts) ?? '')

function readCaddy(line: Fields, request: Fields): Entry | Unreadable {
  const [method, target] = [textIn(request.method), textIn(request.uri)]
  const peer = textIn(request.remote_ip ?? request.remote_addr)
  const address = textIn(request.client_ip) ?? peer
  // An error's line repeats the request, which has its own line too.
  if (!method || !target || !address || line.size === undefined) return UNKNOWN_FORMAT
  const ended = caddyTime(line.ts)
  if (!isPlausible(ended)) return BAD_TIME
  const began = ended - numberIn(line.duration) * 1000
  const header = (name: string): string | undefined => {
    const values = isKeys(request.headers) && request.headers[name]
    return Array.isArray(values) ? values.filter(textIn).join(', ') : undefined
  }
  return {
    time: isPlausible(began) ? began : ended,
    coarse: isWholeSecond(ended),
    host: textIn(request.host),
    address,
    // Where they differ, Caddy has already seen past its proxies.
    forwardedFor: address === peer ? header('X-Forwarded-For') : undefined,
    method,
    target,
    userAgent: header('User-Agent') ?? '',
    referrer: header('Referer'),
    status: numberIn(line.status),
    bytes: asSize(numberIn(line.size)),
    recorded: undefined,
  }
}

function readTraefik(line: Fields): Entry | Unreadable {
  const [method, target, client] = [line.RequestMethod, line.RequestPath, line.ClientHost].map(textIn)
  if (!method || !target || !client) return UNKNOWN_FORMAT
  const time = readTime(textIn(line.StartUTC ?? line.StartLocal ?? line.time) ?? '')
  if (!isPlausible(time)) return BAD_TIME
  // Behind a proxy that Traefik trusts, ClientHost is the whole of X-Forwarded-For.
  const hops = client.split(',')
  return {
    time,
    coarse: isWholeSecond(time),
    host: textIn(line.RequestHost),
    address: (hops.pop() as string).trim(),
    forwardedFor: hops.join(',') || undefined,
    method,
    target,
    userAgent: textIn(line['request_User-Agent']) ?? '',
    referrer: textIn(line.request_Referer),
    status: numberIn(line.DownstreamStatus),
    bytes: asSize(numberIn(line.DownstreamContentSize)),
    recorded: undefined,
  }
}

export const readJsonAccess = (line: Fields): Entry | Unreadable =>
  isKeys(line.request) ? readCaddy(line, line.request) : readTraefik(line)
