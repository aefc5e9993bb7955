import type { IncomingHttpHeaders } from 'node:http'
import { type Address, parseAddress } from './address.js'
import { type AddressTest, Networks } from './networks.js'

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
  /** A further forwarding entry stands behind the address, so it may be a proxy that is not trusted. */
  readonly relayed: boolean
  /** The network that `trustProxy` would need in order to see past this address. */
  readonly hiddenBy: SharedNetwork | undefined
}

/** A socket that is already closed has no address. */
const NO_ADDRESS = parseAddress('127.0.0.1') as Address
const FORWARDED_FOR = /(?:^|;)\s*for="?([^";]*)/i

/** Headers by which a proxy says whom it speaks for. */
const FORWARDING_HEADERS = ['x-forwarded-for', 'forwarded', 'x-real-ip']

/** The address in one entry of a header. Two headers have a form of their own. */
function readEntry(header: string, entry: string): Address | undefined {
  if (header === 'forwarded') return parseAddress(FORWARDED_FOR.exec(entry)?.[1]?.trim() ?? '')
  return parseAddress(
    header === 'cloudfront-viewer-address' ? entry.trim().replace(/:\d+$/, '') : entry.trim(),
  )
}

/** Works out a request's client address, believing only the proxies that it is told to trust. */
export class AddressResolver {
  private readonly trusted: AddressTest
  private readonly anyShared: AddressTest
  private readonly sharedNetworks: readonly { name: SharedNetwork; addresses: AddressTest }[]
  private readonly clientHeader: string | undefined
  private readonly forwardingHeaders: readonly string[]
  private lastPeer = NO_ADDRESS

  /** Given a Verifier's `networks`, it follows the CDNs' ranges as they are refreshed. */
  constructor(trustProxy: readonly string[], clientHeader?: string, networks = new Networks()) {
    this.trusted = networks.set(trustProxy)
    this.anyShared = networks.set(SHARED_NETWORKS)
    this.sharedNetworks = SHARED_NETWORKS.map((name) => ({ name, addresses: networks.set([name]) }))
    this.clientHeader = clientHeader?.toLowerCase()
    this.forwardingHeaders = FORWARDING_HEADERS.concat(this.clientHeader ?? [])
  }

  trusts(socketAddress: string | undefined): boolean {
    return this.trusted.has(this.peerAt(socketAddress))
  }

  resolve(socketAddress: string | undefined, headers: IncomingHttpHeaders): ClientAddress {
    const peer = this.peerAt(socketAddress)
    const peerIsTrusted = this.trusted.has(peer)
    const { address, relayed, isProxy } = peerIsTrusted
      ? this.behind(peer, headers)
      : { address: peer, relayed: this.forwardingHeaders.some((header) => headers[header]), isProxy: false }
    const network = this.sharedNetworkOf(address)
    return {
      address,
      peer,
      peerIsInternal: peerIsTrusted || network === 'private',
      shared: isProxy || network !== undefined,
      relayed,
      hiddenBy: isProxy ? undefined : network,
    }
  }

  private peerAt(socketAddress: string | undefined): Address {
    // Behind a proxy every request has the same peer.
    if (socketAddress !== this.lastPeer.text) this.lastPeer = parseAddress(socketAddress ?? '') ?? NO_ADDRESS
    return this.lastPeer
  }

  private sharedNetworkOf(address: Address): SharedNetwork | undefined {
    if (!this.anyShared.has(address)) return undefined
    return this.sharedNetworks.find(({ addresses }) => addresses.has(address))?.name
  }

  /** From the right, the first entry that is not a trusted proxy. Junk ends the walk. */
  private behind(
    peer: Address,
    headers: IncomingHttpHeaders,
  ): Pick<ClientAddress, 'address' | 'relayed'> & { isProxy: boolean } {
    const header = this.clientHeader && headers[this.clientHeader] ? this.clientHeader : 'x-forwarded-for'
    const entries = String(headers[header] ?? '')
    let nearest = peer
    let end = entries.length
    let isProxy = true
    while (end > 0 && isProxy) {
      let comma = end - 1
      while (comma >= 0 && entries[comma] !== ',') comma--
      const address = readEntry(header, entries.slice(comma + 1, end))
      if (!address) break
      nearest = address
      end = comma
      isProxy = this.trusted.has(address)
    }
    const relayed = end > 0 || (header !== 'x-forwarded-for' && forwardsFor(nearest, headers))
    return { address: nearest, relayed, isProxy }
  }
}

/** A header such as CF-Connecting-IP holds one address; X-Forwarded-For tells whether any came before it. */
function forwardsFor({ bits }: Address, headers: IncomingHttpHeaders): boolean {
  const entries = String(headers['x-forwarded-for'] ?? '').split(',')
  return entries.findIndex((entry) => parseAddress(entry.trim())?.bits === bits) > 0
}
