import { paint } from '../insight/terminal.js'
import { wrapped } from '../insight/wrap.js'

export const EXIT = { fine: 0, refused: 1, usage: 2 } as const

export const print = (text: string): void => void process.stdout.write(`${text}\n`)

/** Messages go to standard error, which leaves standard output to the log. */
export const say = (text: string): void => void process.stderr.write(`${wrapped(text, process.stderr)}\n`)

export const warn = (text: string): void => say(`${paint('yellow', 'Warning:', process.stderr)} ${text}`)

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

export type Row = readonly [label: string, text: string]

/** Indented rows with their labels in a column. */
export function table(rows: readonly Row[]): string {
  const width = Math.max(...rows.map(([label]) => label.length))
  return rows.map(([label, text]) => `  ${label.padEnd(width)}  ${text}`).join('\n')
}

export const some = (names: readonly string[], shown = 5): string =>
  names.slice(0, shown).join(', ') + (names.length > shown ? ` and ${names.length - shown} more` : '')
