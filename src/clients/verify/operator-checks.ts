import { isCidr } from '../../config/values.js'
import type { Address } from '../address.js'
import { AddressSet } from '../address-set.js'
import type { Client } from '../client.js'
import { HOUR_MS, type List } from '../lists/list.js'
import { RANGE_LIST, type Ranges } from '../lists/range-list.js'
import type { OpenList } from '../lists/shelf.js'
import type { Recheck } from './identity.js'
import { hostsUnder } from './reverse-dns.js'

export type RangeAnswer = 'match' | 'miss' | 'stale' | 'unavailable'

/** The ways in which one client's address can be checked. */
export class OperatorChecks {
  /** The reverse DNS names that are the operator's. */
  readonly hosts: RegExp | undefined
  /** Why failing every check would still prove nothing. */
  readonly excuse: 'may-run-anywhere' | 'not-exhaustive' | undefined
  readonly written: AddressSet
  /** Undefined stands for a URL when offline. */
  readonly lists: readonly (List<Ranges> | undefined)[]

  constructor(
    readonly client: Client,
    open: OpenList,
  ) {
    const { ranges = [], dns = [], exhaustive = true } = client.entry ?? {}
    this.written = new AddressSet(ranges.filter(isCidr))
    this.lists = ranges
      .filter((range) => !isCidr(range))
      .map((source) => open(RANGE_LIST, source, `${client.name} addresses`))
    this.hosts = dns.length > 0 ? hostsUnder(dns) : undefined
    if (client.kind === 'ai-assistant' || client.kind === 'ai-agent') this.excuse = 'may-run-anywhere'
    else this.excuse = exhaustive ? undefined : 'not-exhaustive'
  }

  /** Undefined if it has no ranges. */
  inRanges(address: Address, recheck: Recheck): RangeAnswer | undefined {
    const { written, lists } = this
    if (written.ranges.length + lists.length === 0) return undefined
    if (written.has(address) || lists.some((list) => list?.contents?.addresses.has(address))) return 'match'
    // The address may be new. Operators ask not to be polled more than hourly.
    for (const list of lists) recheck(list, HOUR_MS)
    if (lists.some((list) => !list?.contents)) return 'unavailable'
    return lists.every((list) => list?.fresh) ? 'miss' : 'stale'
  }
}
