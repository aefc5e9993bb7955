// What the gate changes in a request that it lets through, whatever carries it to the site.
import { readableCodings } from '../policy/decompress.js'
import type { Decision, PageCheck } from './decision.js'

/** Only the gate may send these. CGI-style servers read `_` as `-`. */
export const isLabel = (lowerCaseName: string): boolean => /^x[-_]robotgate[-_]/.test(lowerCaseName)

/** Tells the site who is asking. `fields` is flat: names and values. */
export function addLabels(fields: string[], { client, identity, suspect, reasons }: Decision): string[] {
  fields.push('X-Robotgate-Kind', client.kind)
  if (client.name) fields.push('X-Robotgate-Name', client.name)
  fields.push('X-Robotgate-Identity', identity)
  if (suspect) fields.push('X-Robotgate-Suspect', reasons.join(', '))
  return fields
}

/** Where the page itself can refuse this client, asks for it in a form whose head the gate can read. */
export function askForReadablePage(fields: string[], { page, enforced }: Decision): void {
  if (page?.binding && enforced) narrow(fields, page)
}

function narrow(fields: string[], { keepsRange }: PageCheck): void {
  for (let at = fields.length - 2; at >= 0; at -= 2) {
    const name = (fields[at] as string).toLowerCase()
    if (name === 'accept-encoding') fields[at + 1] = readableCodings(fields[at + 1] as string)
    else if (!keepsRange && (name === 'range' || name === 'if-range')) fields.splice(at, 2)
  }
}

export const pairsOf = (flat: readonly string[]): [string, string][] =>
  flat.flatMap((name, index): [string, string][] =>
    index % 2 === 0 ? [[name, flat[index + 1] as string]] : [],
  )
