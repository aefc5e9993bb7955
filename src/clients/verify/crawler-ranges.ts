import { isCrawler } from '../../config/kinds.js'
import type { Address } from '../address.js'
import type { AddressSet } from '../address-set.js'
import { byFirstAddress, type Range, RangeTable } from '../range-table.js'
import type { OperatorChecks } from './operator-checks.js'

interface Owner {
  readonly operator: string | undefined
  readonly list: { readonly fresh: boolean } | undefined
}

/** Every range from which only crawlers come, in one sorted table. */
export class CrawlerRanges {
  private readonly table: RangeTable<Range & { owner: Owner }>

  constructor(allChecks: Iterable<OperatorChecks>) {
    const owners = new Map<AddressSet, Owner>()
    for (const { client, written, lists } of allChecks) {
      // Agents and monitors have honest reasons to send a browser's string.
      if (!isCrawler(client.kind) || client.entry?.exhaustive === false) continue
      const operator = client.operator ?? client.name
      owners.set(written, { operator, list: undefined })
      for (const list of lists) if (list?.contents) owners.set(list.contents.addresses, { operator, list })
    }
    const all = [...owners].flatMap(([{ ranges }, owner]) =>
      ranges.map(({ first, last }) => ({ first, last, owner })),
    )
    const apart: typeof all = []
    for (const range of all.sort(byFirstAddress)) {
      const previous = apart.at(-1)
      if (!previous || range.first > previous.last) apart.push(range)
      else if (range.last > previous.last) {
        // They share the address at which they meet, and either owner is right for it.
        apart.push({ ...range, first: previous.last })
      }
    }
    this.table = new RangeTable(apart)
  }

  /** A stale list names nobody: cloud addresses pass to other tenants. */
  operatorAt(address: Address): string | undefined {
    const owner = this.table.find(address)?.owner
    return owner?.list?.fresh === false ? undefined : owner?.operator
  }
}
