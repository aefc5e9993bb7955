import { readdirSync, readFileSync } from 'node:fs'
import { parse } from 'yaml'
import type { AgentEntry } from '../config/agent.js'

type Defaults = Partial<AgentEntry>

/** Fields set on a file or a group apply to each client below it. */
interface CatalogFile extends Defaults {
  groups: (Defaults & { clients: (string | Defaults)[] })[]
}

const folder = new URL('../../config/catalog/', import.meta.url)

let entries: readonly AgentEntry[] | undefined

/** The clients in `config/catalog/`, read on first use. A test validates them, so start-up need not. */
export function builtInCatalog(): readonly AgentEntry[] {
  entries ??= readdirSync(folder)
    .filter((file) => file.endsWith('.yaml'))
    .sort()
    .flatMap(readEntries)
  return entries
}

function readEntries(file: string): AgentEntry[] {
  const text = readFileSync(new URL(file, folder), 'utf8')
  const { groups, ...fileDefaults } = parse(text) as CatalogFile
  return groups.flatMap(({ clients, ...groupDefaults }) =>
    clients.map((client) => {
      const own = typeof client === 'string' ? { name: client } : client
      return { ...fileDefaults, ...groupDefaults, ...own } as AgentEntry
    }),
  )
}
