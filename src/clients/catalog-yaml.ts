import { createRequire } from 'node:module'

const LINE = /^(?:(\w+): (.+)|groups:| {2}- (\w+): (.+)| {4}(\w+): (.+)|( {4}clients:)| {6}- (.+))$/
const FLOW_FIELD = /(\w+): (\[[^\]]*\]|[^,]+)(?:, |$)/gy
const PLAIN = /^\w(?:[\w .'!@/-]|:\/)*$/

type Fields = Record<string, unknown>

/**
 * Parses a catalogue file. The yaml package needs about 90 ms for the catalogue on a cold start, which every command
 * would pay, so files in the usual one-line-a-client layout are read directly and only others go to it.
 */
export function parseCatalogYaml(text: string): unknown {
  try {
    return readUsualLayout(text)
  } catch {
    return createRequire(import.meta.url)('yaml').parse(text)
  }
}

function readUsualLayout(text: string): Fields {
  const groups: Fields[] = []
  const file: Fields = { groups }
  let group: Fields = {}
  let clients: unknown[] = []
  for (const line of text.split('\n')) {
    if (/^\s*(?:#|$)/.test(line)) continue
    const [, fileKey, fileValue, firstKey, firstValue, key, value, startsClients, client] =
      LINE.exec(line) ?? unusual(line)
    if (fileKey) file[fileKey] = readValue(fileValue)
    if (firstKey) {
      group = { [firstKey]: readValue(firstValue) }
      groups.push(group)
    }
    if (key) group[key] = readValue(value)
    if (startsClients) group.clients = clients = []
    if (client) clients.push(readValue(client))
  }
  return file
}

function readValue(text = ''): unknown {
  if (text.startsWith('[') && text.endsWith(']')) return text.slice(1, -1).split(', ').map(readValue)
  if (text.startsWith('{ ') && text.endsWith(' }')) return readFlowMap(text.slice(2, -2))
  if (text === 'true' || text === 'false') return text === 'true'
  if (!PLAIN.test(text)) unusual(text)
  return Number.isNaN(Number(text)) ? text : Number(text)
}

function readFlowMap(text: string): Fields {
  const fields = [...text.matchAll(FLOW_FIELD)]
  if (fields.map(([whole]) => whole).join('') !== text) unusual(text)
  return Object.fromEntries(fields.map(([, key, value]) => [key, readValue(value)]))
}

function unusual(text: string): never {
  throw new SyntaxError(`not in the usual layout: ${text}`)
}
