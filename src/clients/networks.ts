import type { Address } from './address.js'
import { AddressSet } from './address-set.js'

export interface AddressTest {
  has(address: Address): boolean
}

/** Where the CDNs publish the ranges of which `config/networks.yaml` has a copy. */
export const CDN_SOURCES = {
  cloudflare: ['https://www.cloudflare.com/ips-v4', 'https://www.cloudflare.com/ips-v6'],
  fastly: ['https://api.fastly.com/public-ip-list'],
}

/** The named networks as they are now: as shipped, until a CDN's own list arrives. */
export class Networks {
  private fetched: ReadonlyMap<string, readonly string[]> = new Map()

  update(fetched: ReadonlyMap<string, readonly string[]>): void {
    this.fetched = fetched
  }

  /** Like an AddressSet, but its names follow `update`. */
  set(networks: readonly string[]): AddressTest {
    const build = () => new AddressSet(networks.flatMap((network) => this.fetched.get(network) ?? network))
    let builtFrom = this.fetched
    let addresses = build()
    return {
      has: (address) => {
        if (builtFrom !== this.fetched) {
          builtFrom = this.fetched
          addresses = build()
        }
        return addresses.has(address)
      },
    }
  }
}
