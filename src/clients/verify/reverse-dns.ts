import { Resolver } from 'node:dns/promises'
import { LRUCache } from 'lru-cache'
import { type Address, isIpv4, parseAddress } from '../address.js'
import { HOUR_MS, MINUTE_MS } from '../lists/list.js'

export type DnsAnswer = 'match' | 'miss' | 'failed'

interface Remembered {
  readonly answer: DnsAnswer
  readonly until: number
}

const MAX_ADDRESSES = 20_000
export const MAX_LOOKUPS = 32
const MAX_NAMES = 4
const LIFETIME_MS: Record<DnsAnswer, number> = { match: 6 * HOUR_MS, miss: 15 * MINUTE_MS, failed: MINUTE_MS }
/** How long past its lifetime a match stands while DNS gives no answer. */
const GRACE_MS = 48 * HOUR_MS

/** Host names under any of these domains. A `*` stands for the rest of one label. */
export function hostsUnder(suffixes: readonly string[]): RegExp {
  const patterns = suffixes.map((suffix) => suffix.replaceAll('.', '\\.').replace('*', '[^.]*'))
  return new RegExp(`(?:^|\\.)(?:${patterns.join('|')})$`, 'i')
}

function arpaName(address: Address): string {
  if (isIpv4(address)) return `${address.text.split('.').reverse().join('.')}.in-addr.arpa`
  const hex = Buffer.from(address.bits, 'utf16le').swap16().toString('hex')
  return `${[...hex].reverse().join('.')}.ip6.arpa`
}

/** Only "no such name" is a no. An empty answer is also what a server that does not recurse gives. */
function noneIfNoSuchName(error: NodeJS.ErrnoException): string[] {
  if (error.code === 'ENOTFOUND') return []
  throw error
}

/** Forward-confirmed reverse DNS, remembered. */
export class ReverseDns {
  private readonly resolver: Resolver
  /** Apart from the rest, so that a flood of forgers cannot push a real crawler out. */
  private readonly matches = new LRUCache<string, Remembered>({ max: MAX_ADDRESSES })
  private readonly others = new LRUCache<string, Remembered>({ max: MAX_ADDRESSES })
  private readonly lookups = new Map<string, Promise<void>>()

  constructor(
    readonly servers: readonly string[],
    timeoutMs: number,
    private readonly now: () => number,
  ) {
    this.resolver = new Resolver({ timeout: timeoutMs, tries: 2 })
    if (servers.length > 0) this.resolver.setServers(servers)
  }

  /** What is known now. Starts a look-up if one is needed, and adds it to `pending`. */
  check(address: Address, hosts: RegExp, pending?: Promise<void>[]): DnsAnswer | 'pending' {
    const key = address.bits + hosts.source
    const now = this.now()
    const match = this.matches.get(key)
    if (match && now < match.until) return 'match'
    const other = this.others.get(key)
    const known = other && now < other.until ? other.answer : undefined
    const lookup = known ? undefined : this.lookUp(key, address, hosts)
    if (lookup) pending?.push(lookup)
    return match && now < match.until + GRACE_MS ? 'match' : (known ?? 'pending')
  }

  close(): void {
    this.resolver.cancel()
  }

  /** When all the slots are taken, a later request tries again. */
  private lookUp(key: string, address: Address, hosts: RegExp): Promise<void> | undefined {
    if (!this.lookups.has(key) && this.lookups.size < MAX_LOOKUPS) {
      const lookup = this.confirm(address, hosts)
        .catch((): DnsAnswer => 'failed')
        .then((answer) => this.remember(key, answer))
      this.lookups.set(key, lookup)
    }
    return this.lookups.get(key)
  }

  private remember(key: string, answer: DnsAnswer): void {
    this.lookups.delete(key)
    if (answer === 'miss') this.matches.delete(key)
    const table = answer === 'match' ? this.matches : this.others
    table.set(key, { answer, until: this.now() + LIFETIME_MS[answer] })
  }

  private async confirm(address: Address, hosts: RegExp): Promise<DnsAnswer> {
    // Not `reverse()`, which reports a timeout as "not found".
    const names = await this.resolver.resolvePtr(arpaName(address)).catch(noneIfNoSuchName)
    for (const name of names.filter((each) => hosts.test(each)).slice(0, MAX_NAMES)) {
      const forward = isIpv4(address) ? this.resolver.resolve4(name) : this.resolver.resolve6(name)
      const found = await forward.catch(noneIfNoSuchName)
      if (found.some((each) => parseAddress(each)?.bits === address.bits)) return 'match'
    }
    return 'miss'
  }
}
