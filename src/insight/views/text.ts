// The report on a terminal.
import type { Summary } from '../tally/summary.js'
import { inert, paint, paintAction, shortened } from '../terminal.js'
import { wrappedLine } from '../wrap.js'
import { periodOf, whole } from './figures.js'
import { type Cell, type Column, collateralSection, headlines, type Section, sections } from './sections.js'

const MAX_ROWS = 12
const TREND_WIDTH = 12
const BLOCKS = ' ▁▂▃▄▅▆▇█'
const GAP = '  '
const MAX_CELL = 48
const MIN_CELL = 16

function trendText(values: readonly number[]): string {
  const width = Math.ceil(values.length / TREND_WIDTH)
  const sums = Array.from({ length: Math.ceil(values.length / width) }, (_, index) =>
    values.slice(index * width, (index + 1) * width).reduce((sum, value) => sum + value, 0),
  )
  const peak = Math.max(1, ...sums)
  return sums.map((sum) => BLOCKS[Math.ceil((sum / peak) * (BLOCKS.length - 1))]).join('')
}

const cellText = (cell: Cell = ''): string =>
  typeof cell === 'string' ? inert(cell) : 'text' in cell ? cell.text : trendText(cell.values)

interface Placed extends Column {
  readonly index: number
  width: number
}

/** Minor columns go, from the right, and then the widest gives way. */
function fitted({ columns, rows }: Section, room: number): Placed[] {
  const placed = columns.map((column, index) => {
    const longest = Math.max(column.title.length, ...rows.map((row) => cellText(row[index]).length))
    return { ...column, index, width: Math.min(column.type === 'name' ? MAX_CELL / 2 : MAX_CELL, longest) }
  })
  const excess = (): number => placed.reduce((sum, { width }) => sum + width + GAP.length, 0) - room
  while (excess() > 0 && placed.some(({ minor }) => minor)) {
    const spare = placed.findLastIndex(({ minor, type }) => minor && type !== 'trend')
    placed.splice(spare === -1 ? placed.findIndex(({ minor }) => minor) : spare, 1)
  }
  const widest = placed.reduce((a, b) => (b.width > a.width ? b : a))
  if (excess() > 0) widest.width = Math.max(MIN_CELL, widest.width - excess())
  return placed
}

function aligned(cell: Cell | undefined, { type, width }: Placed): string {
  const text = shortened(cellText(cell), width)[type === 'figure' ? 'padStart' : 'padEnd'](width)
  return typeof cell === 'object' && 'action' in cell ? paintAction(cell.action, text) : text
}

function tableLines(section: Section, room: number): string[] {
  if (section.rows.length === 0) return []
  const rows = section.rows.slice(0, MAX_ROWS)
  const columns = fitted({ ...section, rows }, room)
  const line = (cellOf: (column: Placed) => Cell | undefined): string =>
    columns
      .map((column) => GAP + aligned(cellOf(column), column))
      .join('')
      .trimEnd()
  const hidden = section.rows.length - rows.length
  return [
    paint(
      'dim',
      line(({ title }) => title),
    ),
    ...rows.map((row) => line(({ index }) => row[index])),
    ...(hidden > 0 ? [paint('dim', `${GAP}and ${whole(hidden)} more, in --html and --json`)] : []),
  ]
}

const paragraph = (text: string, room: number): string => wrappedLine(GAP + text, room, GAP.length)

export function reportText(
  summary: Summary,
  notes: readonly string[],
  hypothetical: boolean,
  room: number,
): string {
  const block = (section: Section, lead = paragraph(section.lead, room)): string =>
    [paint('bold', section.title), lead, ...tableLines(section, room)].join('\n')
  const collateral = collateralSection(summary, hypothetical)
  const figures = headlines(summary, hypothetical)
  const width = (field: 'label' | 'figure'): number => Math.max(...figures.map((each) => each[field].length))
  const noted =
    notes.length > 0
      ? [[paint('bold', 'Notes'), ...notes.map((note) => paragraph(note, room))].join('\n')]
      : []
  if (summary.requests === 0) return ['The log holds no requests.', ...noted].join('\n\n')
  return [
    block(collateral, paint(collateral.rows.length > 0 ? 'red' : 'green', paragraph(collateral.lead, room))),
    [
      paint('bold', periodOf(summary)),
      ...figures.map(({ label, figure, detail }) =>
        ['', label.padEnd(width('label')), paint('bold', figure.padStart(width('figure'))), detail].join(GAP),
      ),
    ].join('\n'),
    ...sections(summary, hypothetical).map((section) => block(section)),
    ...noted,
  ].join('\n\n')
}
