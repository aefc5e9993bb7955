import { cpus } from 'node:os'

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2
}

/** Three significant digits: the runs are not steadier than that. */
export const figure = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 })

export const ratio = (value: number): string => `${value.toFixed(2)}x`

/** A Markdown table whose first column is a name and whose others are figures. */
export function printTable(title: string, head: readonly string[], rows: readonly string[][]): void {
  const rule = head.map((_, column) => (column === 0 ? '---' : '---:'))
  const lines = [head, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`)
  console.log(`\n### ${title}\n\n${lines.join('\n')}`)
}

export const machine = (): string => `${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}`
