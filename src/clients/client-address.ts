import type { IncomingHttpHeaders } from 'node:http'
import { type Address, parseAddress } from './address.js'
import { AddressSet } from './address-set.js'

const SHARED_NETWORKS = ['private', 'cloudflare', 'fastly'] as const
export type SharedNetwork = (typeof SHARED_NETWORKS)[number]

export interface ClientAddress {
  readonly address: Address
  /** The socket's other end. */
  readonly peer: Address
  /** The peer is trusted or private, so the forwarding headers it sends may reach the origin. */
  readonly peerIsInternal: boolean
  /** The address may stand for everybody. */
  readonly shared: boolean
  /** The network that `trustProxy` would need in order to see past this address. */
  readonly hiddenBy: SharedNetwork | undefined
}

/** A socket that is already closed has no address. */
const NO_ADDRESS = parseAddress('127.0.0.1') as Address
const FORWARDED_FOR = /(?:^|;)\s*for="?([^";]*)/i

const networks = SHARED_NETWORKS.map((name) => ({ name, addresses: new AddressSet([name]) }))
const anyShared = new AddressSet(SHARED_NETWORKS)

const sharedNetworkOf = (address: Address): SharedNetwork | undefined =>
  anyShared.has(address) ? networks.find(({ addresses }) => addresses.has(address))?.name : undefined

/** The address in one entry of a header. Two headers have a form of their own. */
function readEntry(header: string, entry: string): Address | undefined {
  if (header === 'forwarded') return parseAddress(FORWARDED_FOR.exec(entry)?.[1]?.trim() ?? '')
  return parseAddress(
    header === 'cloudfront-viewer-address' ? entry.trim().replace(/:\d+$/, '') : entry.trim(),
  )
}

/** Works out a request's client address, believing only the proxies that it is told to trust. */
export class AddressResolver {
  private readonly trusted: AddressSet
  private readonly clientHeader: string | undefined

  constructor(trustProxy: readonly string[], clientHeader?: string) {
    this.trusted = new AddressSet(trustProxy)
    this.clientHeader = clientHeader?.toLowerCase()
  }

  resolve(socketAddress: string | undefined, headers: IncomingHttpHeaders): ClientAddress {
    const peer = parseAddress(socketAddress ?? '') ?? NO_ADDRESS
    const peerIsTrusted = this.trusted.has(peer)
    const address = peerIsTrusted ? this.behind(peer, headers) : peer
    const network = sharedNetworkOf(address)
    const isProxy = peerIsTrusted && this.trusted.has(address)
    return {
      address,
      peer,
      peerIsInternal: peerIsTrusted || network === 'private',
      shared: isProxy || network !== undefined,
      hiddenBy: isProxy ? undefined : network,
    }
  }

  /** From the right, the first entry that is not a trusted proxy. Junk ends the walk. */
  private behind(peer: Address, headers: IncomingHttpHeaders): Address {
    const header = this.clientHeader && headers[this.clientHeader] ? this.clientHeader : 'x-forwarded-for'
    const entries = String(headers[header] ?? '')
    let nearest = peer
    for (let end = entries.length; end > 0; ) {
      const comma = entries.lastIndexOf(',', end - 1)
      const address = readEntry(header, entries.slice(comma + 1, end))
      if (!address) break
      nearest = address
      if (!this.trusted.has(address)) break
      end = comma
    }
    return nearest
  }
}
