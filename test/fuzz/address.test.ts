import { BlockList, isIP } from 'node:net'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseAddress, subscriberOf } from '../../src/clients/address.js'
import { AddressSet } from '../../src/clients/address-set.js'
import { AddressResolver } from '../../src/clients/client-address.js'

const seeded = { seed: 4291, numRuns: 1500 }
const listOf = (items, length) =>
  fc.array(fc.constantFrom(...items), { minLength: length, maxLength: length })
const familyOf = (text) => (text.includes(':') ? 'ipv6' : 'ipv4')

// Few values, so that addresses often fall inside ranges and on their edges.
const ipv4 = listOf([0, 127, 128, 255], 4).map((octets) => octets.join('.'))
const fullIpv6 = listOf(['0', '0', '7fff', '8000', 'ffff'], 7).map((groups) => `2001:${groups.join(':')}`)
const shortened = (text) => new URL(`http://[${text}]`).hostname.slice(1, -1)
const ipv6 = fc.oneof(fullIpv6, fullIpv6.map(shortened))
const address = fc.oneof(ipv4, ipv6)
const ranges = fc.array(
  fc.oneof(fc.tuple(ipv4, fc.nat(32)), fc.tuple(ipv6, fc.integer({ min: 16, max: 128 }))),
  { maxLength: 6 },
)
const cidrs = (list) => list.map((range) => range.join('/'))

function modelOf(list) {
  const blocked = new BlockList()
  for (const [start, length] of list) blocked.addSubnet(start, length, familyOf(start))
  return (text) => blocked.check(text, familyOf(text))
}

test('a set holds what net.BlockList does', () => {
  fc.assert(
    fc.property(ranges, address, (list, text) => {
      expect(new AddressSet(cidrs(list)).has(parseAddress(text))).toBe(modelOf(list)(text))
    }),
    seeded,
  )
})

test('a set tells apart IPv6 addresses that differ only in their last bits', () => {
  const set = new AddressSet(['2001:db8::2/127', '2001:db8::6', '2001:db8::8/126'])
  const held = [1, 2, 3, 4, 5, 6, 7, 8, 11, 12].filter((last) =>
    set.has(parseAddress(`2001:db8::${last.toString(16)}`)),
  )
  expect(held).toEqual([2, 3, 6, 8, 11])
})

test('every spelling of an address is the same address', () => {
  fc.assert(
    fc.property(fc.ipV4(), fc.ipV6().filter(isIP), (four, six) => {
      for (const text of [`${four}:443`, `::ffff:${four}`, `[::FFFF:${four}]:1`, shortened(`::ffff:${four}`)])
        expect(parseAddress(text)).toEqual(parseAddress(four))
      for (const text of [shortened(six), six.toUpperCase(), `[${six}]`, `[${six}]:443`, `${six}%eth0`])
        expect(parseAddress(text).bits).toBe(parseAddress(six).bits)
    }),
    seeded,
  )
})

test('IPv6 addresses are one client exactly when they share a /64', () => {
  fc.assert(
    fc.property(ipv6, ipv6, (a, b) => {
      expect(subscriberOf(parseAddress(a)) === subscriberOf(parseAddress(b))).toBe(modelOf([[a, 64]])(b))
    }),
    seeded,
  )
})

test('any text is an address of 128 bits or none', () => {
  const pieces = fc.constantFrom(...': :: . [ ] % 1 ffff 256 1.2.3.4 :1 g'.split(' '))
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (text) => {
      const parsed = parseAddress(text)
      if (parsed) expect([parsed.bits.length, isIP(parsed.text) > 0]).toEqual([8, true])
      else expect(isIP(text)).toBe(0)
    }),
    seeded,
  )
})

test('X-Forwarded-For is read from the right, past trusted peers only', () => {
  const entries = fc.array(fc.oneof(address, address, fc.constantFrom('unknown', '', '1.2.3', '"x"')))
  fc.assert(
    fc.property(ranges, address, entries, fc.constantFrom(',', ', ', ' ,\t'), (list, peer, chain, comma) => {
      const trusts = modelOf(list)
      const rest = [...chain]
      let client = peer
      while (trusts(client) && isIP(rest.at(-1) ?? '')) client = rest.pop()
      const found = new AddressResolver(cidrs(list)).resolve(peer, { 'x-forwarded-for': chain.join(comma) })
      expect(found.address.bits).toBe(parseAddress(client).bits)
      if (trusts(client)) expect(found.shared).toBe(true)
      if (rest.some(isIP)) expect(found.relayed).toBe(true)
      if (rest.length === 0) expect(found.relayed).toBe(false)
    }),
    seeded,
  )
})
