// Bounded tables of plain rows, and how two of them add up.

export interface Counted {
  requests: number
}

export type Table<Row extends Counted> = Map<string, Row>

export const heaviestFirst = <Row extends Counted>(rows: Iterable<Row>): Row[] =>
  [...rows].sort((a, b) => b.requests - a.requests)

/** Adds a row. A full table first forgets its lighter half, so a flood of new keys cannot hide the heavy ones. */
export function admit<Row extends Counted>(
  table: Table<Row>,
  key: string,
  row: Row,
  capacity: number,
  isKept?: (row: Row) => boolean,
): Row {
  if (table.size >= capacity) {
    const lightestFirst = [...table]
      .filter(([, each]) => !isKept?.(each))
      .sort(([, a], [, b]) => a.requests - b.requests)
    for (const [light] of lightestFirst.slice(0, Math.ceil(lightestFirst.length / 2))) table.delete(light)
  }
  table.set(key, row)
  return row
}

/**
 * Adds `more` into `total` and returns it, sharing nothing with `more`. Numbers add up, except that of a
 * field named `…At` the earliest stays. Of text, the first stays.
 */
export function addUp<T>(total: T | undefined, more: T, field = ''): T {
  if (typeof more === 'number' && typeof total === 'number')
    return (field.endsWith('At') ? Math.min(total, more) : total + more) as T
  if (typeof more !== 'object' || more === null) return total ?? more
  if (more instanceof Map) {
    const sum = (total ?? new Map()) as Map<unknown, unknown>
    for (const [key, value] of more) sum.set(key, addUp(sum.get(key), value))
    return sum as T
  }
  const sum = (total ?? {}) as T & object
  for (const key in more) sum[key] = addUp(sum[key], more[key], key)
  return sum
}
