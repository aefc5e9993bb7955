import { readFileSync } from 'node:fs'
import { parse } from 'yaml'
import type { NetworkName } from '../config/values.js'
import { type Address, parseAddress } from './address.js'

interface Range {
  first: string
  last: string
}

const NAMED_NETWORKS: Record<NetworkName, string[]> = parse(
  readFileSync(new URL('../../config/networks.yaml', import.meta.url), 'utf8'),
)

function rangeOf(cidr: string): Range {
  const [written = '', length] = cidr.split('/')
  const address = parseAddress(written)
  if (!address) throw new RangeError(`"${cidr}" is not an address range`)
  const fixed = length === undefined ? 128 : Number(length) + (written.includes(':') ? 0 : 96)
  const range = { first: '', last: '' }
  for (let group = 0; group < 8; group++) {
    const free = 0xffff >> Math.min(16, Math.max(0, fixed - group * 16))
    range.first += String.fromCharCode(address.bits.charCodeAt(group) & ~free)
    range.last += String.fromCharCode(address.bits.charCodeAt(group) | free)
  }
  return range
}

/** Address ranges, merged and sorted for binary search. */
export class AddressSet {
  private readonly ranges: Range[] = []

  /** Each network is an address, a CIDR range, or a name from `config/networks.yaml`. */
  constructor(networks: readonly string[]) {
    const ranges = networks
      .flatMap((network) => NAMED_NETWORKS[network as NetworkName] ?? network)
      .map(rangeOf)
    for (const range of ranges.sort((a, b) => (a.first < b.first ? -1 : 1))) {
      const previous = this.ranges.at(-1)
      if (!previous || range.first > previous.last) this.ranges.push(range)
      else if (range.last > previous.last) previous.last = range.last
    }
  }

  has({ bits }: Address): boolean {
    let low = 0
    let high = this.ranges.length
    while (low < high) {
      const middle = (low + high) >> 1
      const range = this.ranges[middle] as Range
      if (bits < range.first) high = middle
      else if (bits > range.last) low = middle + 1
      else return true
    }
    return false
  }
}
