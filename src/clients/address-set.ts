import { readFileSync } from 'node:fs'
import { parse } from 'yaml'
import type { NetworkName } from '../config/values.js'
import { type Address, parseAddress } from './address.js'

export interface Range {
  first: string
  last: string
}

const NAMED_NETWORKS: Record<NetworkName, string[]> = parse(
  readFileSync(new URL('../../config/networks.yaml', import.meta.url), 'utf8'),
)

/** How many of an address's 128 bits a range fixes. */
export function prefixLength(cidr: string): number {
  const length = cidr.split('/')[1]
  return length === undefined ? 128 : Number(length) + (cidr.includes(':') ? 0 : 96)
}

function rangeOf(cidr: string): Range {
  const [written = ''] = cidr.split('/')
  const address = parseAddress(written)
  if (!address) throw new RangeError(`"${cidr}" is not an address range`)
  const fixed = prefixLength(cidr)
  const range = { first: '', last: '' }
  for (let group = 0; group < 8; group++) {
    const free = 0xffff >> Math.min(16, Math.max(0, fixed - group * 16))
    range.first += String.fromCharCode(address.bits.charCodeAt(group) & ~free)
    range.last += String.fromCharCode(address.bits.charCodeAt(group) | free)
  }
  return range
}

export const byFirstAddress = (a: Range, b: Range): number => (a.first < b.first ? -1 : 1)

/** `<`, which on such strings calls into V8's runtime and takes several times as long. */
function precedes(bits: string, other: string): boolean {
  for (let group = 0; group < 8; group++) {
    const difference = bits.charCodeAt(group) - other.charCodeAt(group)
    if (difference !== 0) return difference < 0
  }
  return false
}

/** The one that holds an address, of ranges that are sorted and do not overlap. */
export function findRange<T extends Range>(ranges: readonly T[], { bits }: Address): T | undefined {
  let low = 0
  let high = ranges.length
  while (low < high) {
    const middle = (low + high) >> 1
    const range = ranges[middle] as T
    if (precedes(bits, range.first)) high = middle
    else if (precedes(range.last, bits)) low = middle + 1
    else return range
  }
  return undefined
}

/** Address ranges, merged and sorted for binary search. */
export class AddressSet {
  readonly ranges: readonly Range[]

  /** Each network is an address, a CIDR range, or a name from `config/networks.yaml`. */
  constructor(networks: readonly string[]) {
    const ranges = networks
      .flatMap((network) => NAMED_NETWORKS[network as NetworkName] ?? network)
      .map(rangeOf)
    const merged: Range[] = []
    for (const range of ranges.sort(byFirstAddress)) {
      const previous = merged.at(-1)
      if (!previous || range.first > previous.last) merged.push(range)
      else if (range.last > previous.last) previous.last = range.last
    }
    this.ranges = merged
  }

  has(address: Address): boolean {
    return findRange(this.ranges, address) !== undefined
  }
}
