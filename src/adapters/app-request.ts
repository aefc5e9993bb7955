// An application's request: what the gate reads of it, and what it changes.
import type { IncomingMessage } from 'node:http'
import { addLabels, askForReadablePage, isLabel, pairsOf } from '../gate/app-headers.js'
import type { Decision, RequestFacts } from '../gate/decision.js'

const NARROWED = ['accept-encoding', 'range', 'if-range']

function valuesOf(fields: readonly string[], lowerCaseName: string): string[] {
  const values: string[] = []
  for (let at = 0; at < fields.length; at += 2) {
    const name = fields[at] as string
    if (name.length === lowerCaseName.length && name.toLowerCase() === lowerCaseName)
      values.push(fields[at + 1] as string)
  }
  return values
}

/** Node's own `headersDistinct` stops at the count of fields that it parsed. Few applications read it, so it waits. */
const DISTINCT: PropertyDescriptor & ThisType<IncomingMessage> = {
  configurable: true,
  get() {
    const distinct: NodeJS.Dict<string[]> = Object.create(null)
    for (const [name, value] of pairsOf(this.rawHeaders)) {
      const values = distinct[name.toLowerCase()] ?? []
      distinct[name.toLowerCase()] = values
      values.push(value)
    }
    this.headersDistinct = distinct
    return distinct
  },
  set(value) {
    Object.defineProperty(this, 'headersDistinct', { value, configurable: true, writable: true })
  },
}

export function factsOf(request: IncomingMessage, target: string): RequestFacts {
  const { method = 'GET', rawHeaders, socket } = request
  const headers = { ...request.headers }
  // Node keeps only the first, and a crawler's name may be in the second.
  const agents = valuesOf(rawHeaders, 'user-agent')
  if (agents.length > 1) headers['user-agent'] = agents.join(', ')
  if (headers[':authority']) headers.host = String(headers[':authority'])
  if ('encrypted' in socket) headers['x-forwarded-proto'] ??= 'https'
  return { method, target, headers, peer: socket.remoteAddress }
}

/**
 * Removes the labels that the client sent and, given a decision, adds the gate's. Frameworks read Node's three
 * views of the headers, so each of them changes.
 */
export function relabel(request: IncomingMessage, decision?: Decision): void {
  const { headers, rawHeaders } = request
  const forged = Object.keys(headers).filter(isLabel)
  const changed = decision?.page ? [...forged, ...NARROWED] : forged
  if (changed.length > 0) {
    const kept = pairsOf(rawHeaders).flatMap((field) => (isLabel(field[0].toLowerCase()) ? [] : field))
    if (decision) askForReadablePage(kept, decision)
    rawHeaders.splice(0, rawHeaders.length, ...kept)
  }
  for (const name of changed) {
    const values = valuesOf(rawHeaders, name)
    if (values.length > 0) headers[name] = values.join(', ')
    else delete headers[name]
  }
  let at = rawHeaders.length
  if (decision) addLabels(rawHeaders, decision)
  for (; at < rawHeaders.length; at += 2)
    headers[(rawHeaders[at] as string).toLowerCase()] = rawHeaders[at + 1]
  Object.defineProperty(request, 'headersDistinct', DISTINCT)
}
