import type { Timed } from '../read/entry.js'
import { HOUR_MS, MINUTE_MS } from '../tally/tally.js'

const MIN_HOURS = 4
/** Fewer may be a quiet night with an hourly job. */
const MIN_LINES_AN_HOUR = 10

const minuteOf = ({ time, coarse }: Timed): number => (coarse ? Math.floor(time / MINUTE_MS) % 60 : -1)
const hourOf = ({ time }: Timed): number => Math.floor(time / HOUR_MS)

/** Some exports give every line of an hour the same minute, which packs the hour's traffic into it. */
export class Folding {
  /** Of the latest lines that share their minute. */
  private run = { minute: -1, hour: -1, hours: 0, lines: 0 }

  /** For each of these lines, which are in order of time: 1 if it is in such a stretch. */
  find(entries: readonly Timed[]): Uint8Array {
    const folded = new Uint8Array(entries.length)
    let start = 0
    const endRun = (end: number): void => {
      const { minute, hours, lines } = this.run
      if (minute !== -1 && hours >= MIN_HOURS && lines >= hours * MIN_LINES_AN_HOUR)
        folded.fill(1, start, end)
      start = end
    }
    entries.forEach((entry, at) => {
      if (minuteOf(entry) !== this.run.minute) {
        endRun(at)
        this.run = { minute: minuteOf(entry), hour: -1, hours: 0, lines: 0 }
      }
      if (hourOf(entry) !== this.run.hour) this.run.hours++
      this.run.hour = hourOf(entry)
      this.run.lines++
    })
    endRun(entries.length)
    return folded
  }
}
