import { isCidr } from '../../config/values.js'
import type { Address } from '../address.js'
import { AddressSet } from '../address-set.js'
import type { Classifier } from '../classify.js'
import type { Client } from '../client.js'
import type { ClientAddress } from '../client-address.js'
import { Networks } from '../networks.js'
import type { Claim, Identification } from './identity.js'

export type { Claim, Identification, Identity } from './identity.js'

export interface VerifierSettings {
  offline: boolean
  stateDir: string | undefined
  dns: readonly string[]
  blockLists: readonly string[]
}

export class Verifier {
  readonly networks = new Networks()
  readonly version: number = 0
  private ranges = new Map<Client, AddressSet>()

  constructor(readonly environment: { warn?(message: string): void; fetch?: typeof fetch } = {}) {}

  configure(classifier: Classifier, _settings: VerifierSettings): void {
    this.ranges = new Map()
    for (const client of classifier.clients()) {
      const { ranges } = client.entry ?? {}
      if (ranges?.length && ranges.every(isCidr)) this.ranges.set(client, new AddressSet(ranges))
    }
  }

  start(): void {}
  close(): void {}

  identify(client: Client, from: ClientAddress, _claim: Claim): Identification {
    const ranges = this.ranges.get(client)
    if (ranges?.has(from.address)) return { client, identity: 'verified', verifiedBy: 'range' }
    const mayRoam = client.kind === 'ai-assistant' || client.kind === 'ai-agent'
    const proven = ranges && !mayRoam && !from.shared && !from.relayed && !client.entry?.dns?.length
    return { client, identity: proven ? 'impostor' : 'unverified' }
  }

  async settle(client: Client, from: ClientAddress, claim: Claim): Promise<Identification> {
    return this.identify(client, from, claim)
  }

  crawlerAt(_address: Address): string | undefined {
    return undefined
  }

  listing(_client: Client): string | undefined {
    return undefined
  }

  listedNames(): readonly string[] {
    return []
  }

  status(): {
    name: string
    source: string
    entries: number
    fetchedAt?: number
    fresh: boolean
    error?: string
  }[] {
    return []
  }
}
