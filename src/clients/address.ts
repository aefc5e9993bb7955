import { isIPv4, isIPv6 } from 'node:net'

export interface Address {
  readonly text: string
  /** Eight 16-bit characters, which sort as the addresses do. IPv4 is mapped into `::ffff:0:0/96`. */
  readonly bits: string
}

const MAPPED_PREFIX = '\0\0\0\0\0\uffff'
const WITH_PORT = /^\[([^\]]+)\](?::\d+)?$|^([\d.]+):\d+$/

function ipv4Groups(text: string): [number, number] {
  let value = 0
  let octet = 0
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code === 46) {
      value = (value | octet) << 8
      octet = 0
    } else octet = octet * 10 + code - 48
  }
  return [value >>> 16, (value | octet) & 0xffff]
}

const ipv6Groups = (text: string): number[] =>
  text
    ? text
        .split(':')
        .flatMap((group) => (group.includes('.') ? ipv4Groups(group) : Number.parseInt(group, 16)))
    : []

function parseIpv4(text: string): Address {
  const [high, low] = ipv4Groups(text)
  return { text, bits: String.fromCharCode(0, 0, 0, 0, 0, 0xffff, high, low) }
}

function parseIpv6(written: string): Address {
  const text = written.replace(/%.*/, '').toLowerCase()
  const [head = [], tail = []] = text.split('::').map(ipv6Groups)
  const bits = String.fromCharCode(
    ...head,
    ...new Array<number>(8 - head.length - tail.length).fill(0),
    ...tail,
  )
  if (!bits.startsWith(MAPPED_PREFIX)) return { text, bits }
  const [high, low] = [bits.charCodeAt(6), bits.charCodeAt(7)]
  return { text: `${high >> 8}.${high & 255}.${low >> 8}.${low & 255}`, bits }
}

/** An address as sockets and proxies write it, with or without brackets and a port. */
export function parseAddress(text: string): Address | undefined {
  if (isIPv4(text)) return parseIpv4(text)
  const [, bracketed, ipv4] = WITH_PORT.exec(text) ?? []
  const bare = bracketed ?? ipv4 ?? text
  if (isIPv4(bare)) return parseIpv4(bare)
  return isIPv6(bare) ? parseIpv6(bare) : undefined
}

export const isIpv4 = ({ bits }: Address): boolean => bits.startsWith(MAPPED_PREFIX)

/** What stands for one client: an IPv4 address, or an IPv6 /64. */
export const subscriberOf = (address: Address): string =>
  isIpv4(address) ? address.bits : address.bits.slice(0, 4)
