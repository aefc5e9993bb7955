// Numbers and times as people read them.

const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB']
const TIME_UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const

export const whole = (count: number): string => Math.round(count).toLocaleString('en')

export const several = (count: number, noun: string): string =>
  `${whole(count)} ${noun}${count === 1 ? '' : 's'}`

/** With a decimal only while it matters. */
export const rounded = (value: number): string => (value < 9.95 ? value.toFixed(1) : whole(value))

export function size(bytes: number): string {
  const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3))
  return `${(power === 0 ? whole : rounded)(bytes / 1000 ** power)} ${BYTE_UNITS[power]}`
}

export function share(part: number, total: number): string {
  const percent = total > 0 ? (100 * part) / total : 0
  if (percent > 0 && percent < 1) return '<1%'
  return percent > 99 && percent < 100 ? '>99%' : `${Math.round(percent)}%`
}

export function lengthOfTime(seconds: number): string {
  const [unit, length] = TIME_UNITS.find(([, each]) => seconds >= each) ?? TIME_UNITS[3]
  return several(Math.max(0, Math.floor(seconds / length)), unit)
}

/** Such as `2025-01-29 16:51`, in UTC. */
export const minuteOf = (time: string | number): string =>
  new Date(time).toISOString().slice(0, 16).replace('T', ' ')

export const clockOf = (time: string | number): string => new Date(time).toISOString().slice(11, 19)

export const periodOf = ({ from, to }: { from: string | null; to: string | null }): string =>
  from && to ? `${minuteOf(from)} to ${minuteOf(to)} UTC` : 'No requests'
