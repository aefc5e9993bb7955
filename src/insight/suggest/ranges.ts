import { type Address, isIpv4 } from '../../clients/address.js'
import { isCrawler } from '../../config/kinds.js'
import type { Decision } from '../../gate/decision.js'
import type { Replayed } from '../replay/replayer.js'
import { admit, heaviestFirst, type Table } from '../tally/tables.js'
import { several, whole } from '../views/figures.js'
import { ignoresRule, type Lead } from './lead.js'
import { Sightings } from './sightings.js'

const MAX_RANGES = 20_000
const MIN_OFFENCES = 50
/** Fewer are listed one by one, which spares their neighbours. */
const MIN_ADDRESSES = 4

interface Offences {
  readonly first: Address
  readonly addresses: Set<string>
  requests: number
  impostor: number
  suspect: number
}

/** An IPv4 /24 or an IPv6 /48. */
const rangeOf = (address: Address): string =>
  isIpv4(address) ? address.text.slice(0, address.text.lastIndexOf('.')) : address.bits.slice(0, 3)

function cidrOf(address: Address): string {
  if (isIpv4(address)) return `${rangeOf(address)}.0/24`
  return `${[0, 1, 2].map((group) => address.bits.charCodeAt(group).toString(16)).join(':')}::/48`
}

/** A proxy, or anybody whom the owner would miss. An unverified search engine may well be the real one. */
function mustStayOpen({ from, client, identity, suspect }: Decision): boolean {
  if (from.shared || from.relayed || identity === 'verified') return true
  if (suspect || identity === 'impostor') return false
  return client.kind === 'search' || client.kind === 'ai-assistant' || !isCrawler(client.kind)
}

/** Networks worth a place in `block.addresses`. */
export class RangeLeads {
  private readonly ranges: Table<Offences> = new Map()
  private readonly open = new Sightings()

  add(visit: Replayed): void {
    const { identity, suspect, from, rule } = visit.decision
    const { address } = from
    const range = rangeOf(address)
    if (mustStayOpen(visit.decision)) return void this.open.add(range)
    if (rule === 'block.addresses' || !(suspect || identity === 'impostor' || ignoresRule(visit))) return
    const offences =
      this.ranges.get(range) ??
      admit(
        this.ranges,
        range,
        { first: address, addresses: new Set(), requests: 0, impostor: 0, suspect: 0 },
        MAX_RANGES,
      )
    offences.requests++
    if (suspect) offences.suspect++
    else if (identity === 'impostor') offences.impostor++
    if (offences.addresses.size < MIN_ADDRESSES) offences.addresses.add(address.text)
  }

  list(): Lead[] {
    return heaviestFirst(this.ranges.values())
      .filter(({ requests, first }) => requests >= MIN_OFFENCES && !this.open.has(rangeOf(first)))
      .flatMap(({ first, addresses, requests, impostor, suspect }) => {
        const cidr = cidrOf(first)
        const evidence =
          `${several(requests, 'request')} from ${cidr}: ${whole(impostor)} by impostors, ${whole(suspect)} by suspects, ` +
          `${whole(requests - impostor - suspect)} for disallowed paths. The log shows no person or search engine there.`
        const items = addresses.size < MIN_ADDRESSES ? [...addresses] : [cidr]
        return items.map((item) => ({ item: JSON.stringify(item), evidence }))
      })
  }
}
