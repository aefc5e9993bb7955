// RFC 9421, section 2: the text that a signer signs.
import {
  type InnerList,
  type Item,
  isInnerList,
  parseDictionary,
  serializeInnerList,
  serializeItem,
} from 'structured-headers'
import { splitTarget } from '../../robots/target.js'
import type { Claim } from './identity.js'

const MAX_PARSED_LENGTH = 2048

/** Bounds the work that a request can ask for. */
export function shortEnough(text: string): string {
  if (text.length > MAX_PARSED_LENGTH) throw new RangeError('too long to parse')
  return text
}

export function fieldValue({ headers }: Claim, name: string): string | undefined {
  const value = Object.hasOwn(headers, name) ? headers[name] : undefined
  return Array.isArray(value) ? value.join(', ') : value?.trim()
}

const formEncoded = (text: string): string =>
  new URLSearchParams({ '': text }).toString().slice(1).replaceAll('+', '%20')

function queryParameter(query: string, name: unknown): string | undefined {
  const [value, ...others] = new URLSearchParams(shortEnough(query)).getAll(decodeURIComponent(String(name)))
  return value === undefined || others.length > 0 ? undefined : formEncoded(value)
}

function derivedValue(claim: Claim, [name, parameters]: Item, scheme: string): string | undefined {
  const { authority: inTarget, rest } = splitTarget(claim.target)
  const authority = (inTarget ?? claim.headers.host)?.toLowerCase().replace(/:(?:443|80)$/, '')
  const [path = ''] = rest.split('?', 1)
  const query = rest.slice(path.length)
  if (name === '@query-param') return queryParameter(query, parameters.get('name'))
  if (parameters.size > 0) return undefined
  switch (name) {
    case '@authority':
      return authority
    case '@target-uri':
      return authority && `${scheme}://${authority}${rest}`
    case '@scheme':
      return scheme
    case '@method':
      return claim.method
    case '@request-target':
      return claim.target
    case '@path':
      return path
    case '@query':
      return query || '?'
    default:
      return undefined
  }
}

function componentValue(claim: Claim, component: Item, scheme: string): string | undefined {
  const [name, parameters] = component
  if (typeof name !== 'string') return undefined
  if (name.startsWith('@')) return derivedValue(claim, component, scheme)
  const value = fieldValue(claim, name)
  if (value === undefined || parameters.size === 0) return value
  const key = parameters.get('key')
  const member =
    typeof key === 'string' && parameters.size === 1
      ? parseDictionary(shortEnough(value)).get(key)
      : undefined
  return member && (isInnerList(member) ? serializeInnerList(member) : serializeItem(member))
}

/** Undefined if a component is repeated, unsupported or not in the request. Throws on a malformed field. */
export function signatureBase(claim: Claim, input: InnerList, scheme: string): string | undefined {
  const lines = new Set<string>()
  for (const component of input[0]) {
    const value = componentValue(claim, component, scheme)
    const line = `${serializeItem(component)}: ${value}`
    if (value === undefined || lines.has(line)) return undefined
    lines.add(line)
  }
  return [...lines, `"@signature-params": ${serializeInnerList(input)}`].join('\n')
}
