import type { Recorded } from './own-lines.js'

export interface Timed {
  /** Milliseconds since 1970. */
  readonly time: number
  /** The log gives only the second. */
  readonly coarse: boolean
}

/** A line of which only the time has been read. Sorting holds thousands, and whole entries would burden the collector. */
export interface Unread extends Timed {
  /** Undefined if it proves unreadable. */
  read(): Entry | undefined
}

export type Line = Entry | Unread

/** One request, from a log of any format. */
export interface Entry extends Timed {
  readonly host: string | undefined
  readonly address: string
  readonly forwardedFor: string | undefined
  readonly method: string
  readonly target: string
  /** Empty if none was sent. */
  readonly userAgent: string
  readonly referrer: string | undefined
  readonly status: number
  readonly bytes: number
  /** Only in the gate's own log. */
  readonly recorded: Recorded | undefined
}

/** Why a line cannot be used. */
export type Unreadable = string

export const UNKNOWN_FORMAT: Unreadable = 'not a request in a format that robotgate reads'
export const NO_USER_AGENT: Unreadable = 'its format has no User-Agent'
export const BAD_TIME: Unreadable = 'its time cannot be read, or has no zone'

const ZONED = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)? ?(?:Z|[+-]\d\d:?\d\d)$/
const COMMON = /^(\d\d?)\/([A-Z][a-z]{2})\/(\d{4}):(\d\d):(\d\d):(\d\d(?:\.\d+)?) ([+-])(\d\d):?(\d\d)$/
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ')
/** No log is older or newer, so a number outside is in some other unit. */
const [EARLIEST, LATEST] = [Date.UTC(1990, 0), Date.UTC(2200, 0)]

export const isPlausible = (time: number): boolean => time > EARLIEST && time < LATEST

/** A damaged size counts as none, or it could make every total infinite. */
export const asSize = (bytes: number): number => (Number.isSafeInteger(bytes) ? bytes : 0)

export const isWholeSecond = (time: number): boolean => Number.isInteger(time / 1000)

/** `17/May/2015:10:05:03 +0000` or ISO 8601. NaN for anything else. */
export function readTime(text: string): number {
  const parts = COMMON.exec(text)
  if (!parts) return ZONED.test(text) ? Date.parse(text) : Number.NaN
  const [, day, monthName = '', year, hour, minute, second, sign, zoneHours, zoneMinutes] = parts
  const month = MONTHS.indexOf(monthName)
  if (month === -1) return Number.NaN
  const offset = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes))
  return (
    Date.UTC(Number(year), month, Number(day), Number(hour), Number(minute) - offset) + Number(second) * 1000
  )
}
