import { readFileSync } from 'node:fs'
import { parse } from 'yaml'
import type { NetworkName } from '../config/values.js'
import { type Address, parseAddress } from './address.js'
import { byFirstAddress, type Range, RangeTable } from './range-table.js'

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

/** Address ranges, merged and sorted for binary search. */
export class AddressSet extends RangeTable<Range> {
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
    super(merged)
  }

  has(address: Address): boolean {
    return this.find(address) !== undefined
  }
}
