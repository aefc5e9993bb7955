// The gate's own log. Every version that was ever written must stay readable here.
import type { z } from 'zod'
import { LOG_VERSION } from '../log-record.js'
import { BAD_TIME, type Entry, isPlausible, readTime, type Unreadable } from './entry.js'
import { type Fields, numberIn, textIn } from './json-access.js'
import { decisionLine, policyLine, type Recorded, type RecordedPolicy } from './own-lines.js'

/** Hears of what the gate's log holds besides requests, in the order of the file. */
export interface OwnLogObserver {
  numbered(instance: string, seq: number, time: number): void
  policy(record: RecordedPolicy): void
}

const damaged = ({ issues: [issue] }: z.ZodError): Unreadable => `its "${issue?.path.join('.')}" is not valid`

const entryOf = (recorded: Recorded, time: number): Entry => ({
  time,
  coarse: false,
  host: recorded.host,
  address: recorded.address,
  forwardedFor: undefined,
  method: recorded.method,
  target: recorded.path,
  userAgent: recorded.userAgent,
  referrer: recorded.referrerHost && `https://${recorded.referrerHost}/`,
  status: recorded.status,
  bytes: recorded.bytes,
  recorded,
})

export const isOwnLine = (line: Fields): boolean =>
  typeof line.v === 'number' && typeof line.type === 'string'

/** Undefined for a policy's line. */
export function readOwnLine(line: Fields, observer: OwnLogObserver): Entry | Unreadable | undefined {
  if (numberIn(line.v) > LOG_VERSION)
    return `it is in version ${line.v} of the log, which needs a newer robotgate`
  const time = readTime(textIn(line.time) ?? '')
  if (!isPlausible(time)) return BAD_TIME
  let entry: Entry | undefined
  if (line.type === 'decision') {
    const { data, error } = decisionLine.safeParse(line)
    if (error) return damaged(error)
    entry = entryOf(data, time)
  } else if (line.type === 'policy') {
    const { data, error } = policyLine.safeParse(line)
    if (error) return damaged(error)
    observer.policy(data)
  } else return 'its "type" is not known'
  observer.numbered(textIn(line.instance) ?? '', numberIn(line.seq), time)
  return entry
}
