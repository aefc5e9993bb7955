// The small value types of the config. Flags and variables are always text, so each type accepts text.
import { isIP } from 'node:net'
import { z } from 'zod'

/** Thrown by a reader to reject a value; the message follows the key's name. */
export class BadValue extends Error {}

/** A value written as text and read by `read`. Numbers count as text. */
export function textAs<T>(read: (text: string) => T, written: z.ZodType<string | number> = z.string()) {
  return z.preprocess(
    (value) => (typeof value === 'number' ? String(value) : value),
    written.transform((text, context) => {
      try {
        return read(String(text).trim())
      } catch (error) {
        if (!(error instanceof BadValue)) throw error
        context.addIssue({ code: 'custom', message: error.message })
        return z.NEVER
      }
    }),
  )
}

export const textOrNumber = z.union([z.string(), z.number()])

/** A comma separates items, except inside a /regex/ or a path. */
export const splitList = (text: string): string[] =>
  text.trim().startsWith('/') ? text.split(/\s*,\s*(?=\/)/) : text.split(',').filter((item) => item.trim())

/** A list, which may be left blank or written as one comma-separated line. */
export const list = <T extends z.ZodType>(item: T) =>
  z
    .preprocess((value) => (typeof value === 'string' ? splitList(value) : (value ?? [])), z.array(item))
    .prefault([])

/** Keys under a heading, which may be left blank. */
export const section = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => value ?? {}, z.strictObject(shape)).prefault({})

export const oneOf = <const Options extends readonly [string, ...string[]]>(options: Options) =>
  z.preprocess((value) => (typeof value === 'string' ? value.trim().toLowerCase() : value), z.enum(options))

const TRUE = /^(?:true|yes|on|1)$/i
const FALSE = /^(?:false|no|off|0)$/i

export const isOff = (value: unknown): boolean => FALSE.test(String(value))

export const flag = z.preprocess(
  (value) => (TRUE.test(String(value)) ? true : isOff(value) ? false : value),
  z.boolean(),
)

export const numeric = <T extends z.ZodType>(number: T) =>
  z.preprocess(
    (value) => (typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
    number,
  )

const UNITS: readonly [RegExp, number][] = [
  [/^ms$/, 1],
  [/^(?:s|secs?|seconds?)?$/, 1000],
  [/^(?:m|mins?|minutes?)$/, 60_000],
  [/^(?:h|hrs?|hours?)$/, 3_600_000],
  [/^(?:d|days?)$/, 86_400_000],
]
/** Node's timers overflow a little past this. */
const MAX_DURATION_MS = 24 * 86_400_000

function milliseconds(amount: string | undefined, unit: string | undefined): number {
  return Number(amount) * (UNITS.find(([spelling]) => spelling.test(unit ?? ''))?.[1] ?? Number.NaN)
}

/** In milliseconds. */
export const duration = textAs((text) => {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) *([a-z]*)$/.exec(text.toLowerCase()) ?? []
  const ms = milliseconds(amount, unit)
  if (!(ms > 0))
    throw new BadValue(`"${text}" is not a length of time above zero, such as 500ms, 60s, 5m or 2h`)
  if (ms > MAX_DURATION_MS) throw new BadValue(`"${text}" is longer than the limit of 24d`)
  return ms
}, textOrNumber)

export interface Rate {
  readonly count: number
  readonly periodMs: number
}

export const rate = textAs((text): Rate => {
  const [, count, amount, unit] = /^(\d+(?:\.\d+)?) *r?\/ *(\d*) *([a-z]+)$/.exec(text.toLowerCase()) ?? []
  const periodMs = milliseconds(amount || '1', unit)
  if (Number(count) > 0 && periodMs > 0) return { count: Number(count), periodMs }
  throw new BadValue(`"${text}" is not a rate above zero, such as 10/s, 30/m or 1/5s`)
})

const NETWORK_NAMES = ['loopback', 'private', 'cloudflare', 'fastly'] as const
export type NetworkName = (typeof NETWORK_NAMES)[number]

export function isCidr(text: string): boolean {
  const [, address = '', bits = '0'] = /^([^/%]+)(?:\/(\d{1,3}))?$/.exec(text) ?? []
  const family = isIP(address)
  return family !== 0 && Number(bits) <= (family === 4 ? 32 : 128)
}

/** An address, a CIDR range or the name of a network. */
export const network = textAs((text) => {
  const name = text.toLowerCase()
  if (isCidr(text) || NETWORK_NAMES.some((each) => each === name)) return name
  throw new BadValue(
    `"${text}" is not an address, a range such as 203.0.113.0/24, or one of ${NETWORK_NAMES.join(', ')}`,
  )
})

export const pathPattern = textAs((text) => {
  if (/^[/*]/.test(text)) return text
  throw new BadValue(`"${text}" must start with / or *, like a path in robots.txt`)
})
