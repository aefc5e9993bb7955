import { figure, median, printTable, ratio } from '../support/report.js'
import type { Sample } from './measure.js'

export interface Entry {
  readonly name: string
  readonly samples: Sample[]
}

const middle = ({ samples }: Entry, field: keyof Sample): number => median(samples.map((each) => each[field]))

/** The ratios set the first entry against each of them. */
export function printResults(title: string, entries: readonly Entry[]): void {
  const [first] = entries
  if (!first) return
  const head = ['Proxy', 'Requests per CPU-second', 'Range', `${first.name} ÷ this`]
  const rows = entries.map((entry) => {
    const rates = entry.samples.map(({ perCpuSecond }) => perCpuSecond)
    return [
      entry.name,
      figure(median(rates)),
      `${figure(Math.min(...rates))}–${figure(Math.max(...rates))}`,
      ratio(middle(first, 'perCpuSecond') / median(rates)),
      figure(middle(entry, 'perSecond')),
      `${Math.round(middle(entry, 'busy') * 100)}%`,
      figure(middle(entry, 'p99Ms')),
      figure(middle(entry, 'peakMebibytes')),
    ]
  })
  printTable(title, [...head, 'Requests/s', 'Core busy', 'p99 ms', 'Peak MiB'], rows)
}
