// An application's request: what the gate reads of it, and what it changes.
import type { IncomingMessage } from 'node:http'
import { addLabels, askForReadablePage, isLabel, pairsOf } from '../gate/app-headers.js'
import type { Decision, RequestFacts } from '../gate/decision.js'

const NARROWED = ['accept-encoding', 'range', 'if-range']

const valuesOf = (fields: readonly string[], lowerCaseName: string): string[] =>
  fields.filter((_, at) => at % 2 === 1 && fields[at - 1]?.toLowerCase() === lowerCaseName)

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
  const labels = decision ? addLabels([], decision) : []
  // Node builds this view on first use from the count of fields that it parsed, so it must come first.
  const distinct = request.headersDistinct ?? {}
  if (changed.length > 0) {
    const kept = pairsOf(rawHeaders).flatMap((field) => (isLabel(field[0].toLowerCase()) ? [] : field))
    if (decision) askForReadablePage(kept, decision)
    rawHeaders.splice(0, rawHeaders.length, ...kept)
  }
  rawHeaders.push(...labels)
  for (const name of [...changed, ...pairsOf(labels).map(([label]) => label.toLowerCase())]) {
    const values = valuesOf(rawHeaders, name)
    if (values.length > 0) {
      headers[name] = values.join(', ')
      distinct[name] = values
    } else {
      delete headers[name]
      delete distinct[name]
    }
  }
}
