import { createRequire } from 'node:module'
import { isCidr } from '../../config/values.js'
import { AddressSet, prefixLength } from '../address-set.js'
import type { ListFormat } from './list.js'
import { isHtml, isJson, plainLines, shown } from './text.js'

export interface Ranges {
  readonly size: number
  readonly cidrs: readonly string[]
  readonly addresses: AddressSet
}

const MAX_ENTRIES = 100_000
/** The most that a list may cover: an IPv4 /9 and an IPv6 /20. Cloudflare's covers under a fifth of either. */
const MAX_IPV4 = 2 ** (32 - 9)
const MAX_IPV6 = 2 ** (128 - 20)
const IPV4_SPACE = new AddressSet(['0.0.0.0/0'])

/** Where operators put their entries, and where an entry that is an object puts its range. */
const ARRAY_KEYS = ['prefixes', 'ipv6_prefixes', 'ips', 'addresses', 'ipv6_addresses']
const ENTRY_KEYS = ['ipv4Prefix', 'ipv6Prefix', 'ip_prefix', 'ipv6_prefix', 'ip_address']

function fromJson(text: string): unknown[] {
  const json = JSON.parse(text)
  const entries = Array.isArray(json) ? json : ARRAY_KEYS.flatMap((key) => json[key] ?? [])
  return entries.flatMap((entry) => {
    const ranges = ENTRY_KEYS.flatMap((key) => entry?.[key] || [])
    return ranges.length > 0 ? ranges : [entry]
  })
}

/** Amazon prints its JSON in a page, inside `code` or `pre`. */
function fromHtml(page: string): unknown[] {
  const json = page
    .split(/<\/?(?:code|pre)\b[^<>]*>/i)
    .map((part) => part.replace(/<[^<>]*>/g, '').replace(/&(?:quot|#34|#x22);/gi, '"'))
    .find((part) => isJson(part) && part.includes('"prefixes"'))
  if (!json) throw new Error('an HTML page with no list in it')
  return fromJson(json.replaceAll('&nbsp;', ' '))
}

interface Sail {
  services?: { name: string; prefix_sets?: string[] }[]
  prefix_sets?: { name: string; ipv4_prefixes?: unknown[]; ipv6_prefixes?: unknown[] }[]
}

/** A SAIL file may describe several services. A URL's fragment chooses one. */
function fromSail(text: string, source: string): unknown[] {
  const toml: typeof import('smol-toml') = createRequire(import.meta.url)('smol-toml')
  const { services = [], prefix_sets: sets = [] } = toml.parse(text) as Sail
  const wanted = URL.canParse(source) ? decodeURIComponent(new URL(source).hash.slice(1)) : ''
  const names = new Set(
    services.filter(({ name }) => !wanted || name === wanted).flatMap((service) => service.prefix_sets ?? []),
  )
  return sets
    .filter(({ name }) => names.has(name))
    .flatMap((set) => [...(set.ipv4_prefixes ?? []), ...(set.ipv6_prefixes ?? [])])
}

function entriesOf(text: string, source: string): unknown[] {
  if (isJson(text)) return fromJson(text)
  if (isHtml(text)) return fromHtml(text)
  if (text.includes('[[prefix_sets]]')) return fromSail(text, source)
  // A geofeed has the range in its first column.
  return plainLines(text).map((line) => line.split(/[\s,;]/, 1)[0])
}

function checkWidth(cidrs: readonly string[]): void {
  let [ipv4, ipv6] = [0, 0]
  for (const cidr of new Set(cidrs)) {
    const count = 2 ** (128 - prefixLength(cidr))
    // An IPv6 range can take in IPv4 addresses, which are held as `::ffff:0:0/96`.
    if (cidr.includes(':') && !overlapsIpv4(cidr)) ipv6 += count
    else ipv4 += count
  }
  if (ipv4 > MAX_IPV4 || ipv6 > MAX_IPV6) throw new Error('covers too many addresses to be believed')
}

function overlapsIpv4(cidr: string): boolean {
  return new AddressSet([cidr]).ranges.some(({ first, last }) =>
    IPV4_SPACE.ranges.some((space) => first <= space.last && last >= space.first),
  )
}

/** An operator's or a CDN's addresses, in any of the forms that they publish. */
export const RANGE_LIST: ListFormat<Ranges> = {
  name: 'ranges',
  maxBytes: 4 * 1024 * 1024,
  redirect: 'follow',
  read(text, source) {
    const entries = entriesOf(text, source)
    if (entries.length > MAX_ENTRIES) throw new Error(`more than ${MAX_ENTRIES} entries`)
    // Skipping a bad entry could leave out a real crawler's address.
    const cidrs = entries.map((entry) => {
      if (typeof entry === 'string' && isCidr(entry.trim())) return entry.trim()
      throw new Error(`${shown(entry)} is not an address range`)
    })
    checkWidth(cidrs)
    return { size: cidrs.length, cidrs, addresses: new AddressSet(cidrs) }
  },
}
