import { type InnerList, isInnerList, parseDictionary, parseItem } from 'structured-headers'
import { directoryUrl } from '../lists/key-list.js'
import type { Claim } from './identity.js'
import { fieldValue, shortEnough } from './signature-base.js'

/** One Web Bot Auth signature, as the request gives it. */
export interface OfferedSignature {
  readonly input: InnerList
  readonly bytes: Uint8Array
  /** Of the Signature-Agent that it covers. Undefined if it covers none. */
  readonly directory: string | undefined
}

const MAX_SIGNATURES = 3
const MAX_COMPONENTS = 24
/** Each one with a parameter has a field or the query parsed. */
const MAX_PARSED_COMPONENTS = 4
/** `cimd`, a third type of the 2026 drafts, points to a card and not to keys. */
const DIRECTORY_TYPES = ['directory', 'jwks_uri']

const field = (claim: Claim, name: string): string => shortEnough(fieldValue(claim, name) ?? '')

const isModest = ([components]: InnerList): boolean =>
  components.length <= MAX_COMPONENTS &&
  components.filter(([, parameters]) => parameters.size > 0).length <= MAX_PARSED_COMPONENTS

/** Signature-Agent was first a string, then a dictionary with any keys, then one keyed by label. */
function coveredDirectory(header: string, label: string, [components]: InnerList): string | undefined {
  const keys = components
    .filter(([name]) => name === 'signature-agent')
    .map(([, parameters]) => parameters.get('key'))
  if (keys.length === 0) return undefined
  const key = keys.includes(label) ? label : (keys[0] ?? label)
  const [agent, parameters] =
    (header.startsWith('"') ? parseItem(header) : parseDictionary(header).get(String(key))) ?? []
  const type = String(parameters?.get('type') ?? 'directory')
  return typeof agent === 'string' && DIRECTORY_TYPES.includes(type) ? directoryUrl(agent) : undefined
}

/** Leaves out signatures made for another purpose. Throws if a field is malformed. */
export function offeredSignatures(claim: Claim): OfferedSignature[] {
  const inputs = [...parseDictionary(field(claim, 'signature-input'))]
    .filter(([, [, parameters]]) => parameters.get('tag') === 'web-bot-auth')
    .slice(0, MAX_SIGNATURES)
  if (inputs.length === 0) return []
  const signatures = parseDictionary(field(claim, 'signature'))
  return inputs.map(([label, input]) => {
    const [bytes] = signatures.get(label) ?? []
    if (!isInnerList(input) || !isModest(input) || !(bytes instanceof ArrayBuffer)) {
      throw new TypeError(`${label} is not a signature`)
    }
    const directory = coveredDirectory(field(claim, 'signature-agent'), label, input)
    return { input, bytes: new Uint8Array(bytes), directory }
  })
}
