import type { Address } from './address.js'

/** Its ends are an Address's `bits`. */
export interface Range {
  first: string
  last: string
}

export const byFirstAddress = (a: Range, b: Range): number => (a.first < b.first ? -1 : 1)

/** The address as a number. An IPv4 one is exact, and an IPv6 one is rounded, which keeps their order. */
function rankOf(bits: string): number {
  let rank = 0
  for (let group = 0; group < 8; group++) rank = rank * 0x10000 + bits.charCodeAt(group)
  return rank
}

/** Ranges that are sorted and do not overlap. The search compares numbers, and strings only to break a tie. */
export class RangeTable<T extends Range> {
  private readonly ranks: Float64Array

  constructor(readonly ranges: readonly T[]) {
    this.ranks = Float64Array.from(ranges.flatMap(({ first, last }) => [rankOf(first), rankOf(last)]))
  }

  find({ bits }: Address): T | undefined {
    const { ranges, ranks } = this
    if (ranges.length === 0) return undefined
    const rank = rankOf(bits)
    let low = 0
    let high = ranges.length
    while (low < high) {
      const middle = (low + high) >> 1
      const first = ranks[2 * middle] as number
      const last = ranks[2 * middle + 1] as number
      if (rank < first || (rank === first && bits < (ranges[middle] as T).first)) high = middle
      else if (rank > last || (rank === last && bits > (ranges[middle] as T).last)) low = middle + 1
      else return ranges[middle]
    }
    return undefined
  }
}
