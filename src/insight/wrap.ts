import { stripVTControlCharacters } from 'node:util'

export const MAX_WIDTH = 100
/** What a continued line stays clear of: a row's label, a message's prefix, or an indent. */
const LEAD = /^(?: +\S.{0,20}? {2,}| *(?:Note|Warning|Fix): | +)/
const PLAIN_INDENT = 2

const widthOf = (text: string): number => stripVTControlCharacters(text).length

const leadOf = (line: string): number => LEAD.exec(stripVTControlCharacters(line))?.[0].length ?? PLAIN_INDENT

export function wrappedLine(line: string, width: number, indent = leadOf(line)): string {
  let text = ''
  let column = 0
  for (const word of line.match(/ *[^ ]+/g) ?? []) {
    const breaks = column > indent && column + widthOf(word) > width
    const piece = breaks ? ' '.repeat(indent) + word.trimStart() : word
    text += breaks ? `\n${piece}` : piece
    column = (breaks ? 0 : column) + widthOf(piece)
  }
  return text
}

/** Breaks lines between words, but only for a terminal: in a log, one line a message is easier to search. */
export function wrapped(
  text: string,
  { isTTY, columns }: Pick<NodeJS.WriteStream, 'isTTY' | 'columns'> = process.stdout,
): string {
  if (!isTTY) return text
  const width = Math.min(columns || MAX_WIDTH, MAX_WIDTH)
  return text
    .split('\n')
    .map((line) => wrappedLine(line, width))
    .join('\n')
}
