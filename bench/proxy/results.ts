import { figure, median, pairedRatio, printTable } from '../support/report.js'
import type { Sample } from './measure.js'

export interface Entry {
  readonly name: string
  readonly samples: Sample[]
}

const all = ({ samples }: Entry, field: keyof Sample): number[] => samples.map((each) => each[field])

/** The ratios set the first entry against each of the others. */
export function printResults(title: string, entries: readonly Entry[]): void {
  const [first] = entries
  if (!first) return
  const head = ['Proxy', 'Requests per CPU-second', `${first.name} ÷ this`]
  const rows = entries.map((entry) => [
    entry.name,
    figure(median(all(entry, 'perCpuSecond'))),
    entry === first ? '' : pairedRatio(all(first, 'perCpuSecond'), all(entry, 'perCpuSecond')),
    figure(median(all(entry, 'perSecond'))),
    `${Math.round(median(all(entry, 'busy')) * 100)}%`,
    figure(median(all(entry, 'p99Ms'))),
    figure(Math.max(...all(entry, 'peakMebibytes'))),
  ])
  printTable(title, [...head, 'Requests/s', 'Core busy', 'p99 ms', 'Peak MiB'], rows)
}
