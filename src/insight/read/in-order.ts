import type { Line } from './entry.js'

/** A line finds its place if it is no further from it than this many lines. */
export const REORDER_LINES = 30_000

interface Cursor {
  readonly batches: AsyncGenerator<Line[], undefined>
  next: Line[]
  /** The earliest time in `next`, which one line dated in the future cannot move. */
  start: number
}

const byTime = (a: Line, b: Line): number => a.time - b.time

async function advance(cursor: Cursor): Promise<void> {
  cursor.next = (await cursor.batches.next()).value ?? []
  cursor.start = cursor.next.reduce((start, { time }) => Math.min(start, time), Number.POSITIVE_INFINITY)
}

/** Merges logs that are each roughly in order of time, in bounded memory. */
export async function* inOrder(logs: readonly Cursor['batches'][]): AsyncGenerator<Line[]> {
  const cursors = logs.map((batches): Cursor => ({ batches, next: [], start: 0 }))
  for (const cursor of cursors) await advance(cursor)
  const held: Line[] = []
  for (;;) {
    const earliest = cursors.reduce((a, b) => (b.start < a.start ? b : a))
    if (earliest.next.length === 0) break
    held.push(...earliest.next)
    await advance(earliest)
    if (held.length >= REORDER_LINES * 1.5) yield held.sort(byTime).splice(0, held.length - REORDER_LINES)
  }
  yield held.sort(byTime)
}
