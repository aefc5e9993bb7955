import { cpus } from 'node:os'

function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b)
  const at = (sorted.length - 1) * share
  const [below = NaN, above = NaN] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]]
  return below + (above - below) * (at % 1)
}

export const median = (values: readonly number[]): number => quantile(values, 0.5)

/** Three significant digits: the runs are not steadier than that. */
export const figure = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 })

/** The median and the middle half of the ratios between samples that were taken in the same turn. */
export function pairedRatio(above: readonly number[], below: readonly number[]): string {
  const ratios = above.map((value, turn) => value / (below[turn] as number))
  return `${median(ratios).toFixed(2)}x (${quantile(ratios, 0.25).toFixed(2)}–${quantile(ratios, 0.75).toFixed(2)})`
}

/** A Markdown table whose first column is a name and whose others are figures. */
export function printTable(title: string, head: readonly string[], rows: readonly string[][]): void {
  const rule = head.map((_, column) => (column === 0 ? '---' : '---:'))
  const lines = [head, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`)
  console.log(`\n### ${title}\n\n${lines.join('\n')}`)
}

export const machine = (): string => `${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}`
