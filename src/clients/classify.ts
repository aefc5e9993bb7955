import type { AgentEntry } from '../config/agent.js'
import { isAi } from '../config/kinds.js'
import { builtInCatalog } from './catalog.js'
import { BROWSER, type Client, robotsToken } from './client.js'
import { NameIndex } from './user-agent/name-index.js'
import { classifyUnlisted } from './user-agent/unlisted.js'
import { readUserAgent } from './user-agent/words.js'

/**
 * Tells who a User-Agent claims to be: by the catalogue, else by rule.
 *
 * @example
 * new Classifier([{ name: 'ExampleBot', kind: 'seo' }]).classify('ExampleBot/1.0').kind // 'seo'
 */
export class Classifier {
  readonly #clients: Client[] = []
  readonly #index = new NameIndex()
  readonly #byToken = new Map<string, Client>()
  readonly #overridden: ReadonlySet<string>

  /** An override with a built-in client's name changes only the fields that it sets. */
  constructor(overrides: readonly AgentEntry[] = []) {
    this.#overridden = new Set(overrides.map(({ name }) => robotsToken(name)))
    for (const entry of withOverrides(builtInCatalog(), overrides)) {
      const client = toClient(entry)
      this.#clients.push(client)
      for (const name of namesOf(entry)) {
        this.#index.add(name, client)
        this.#byToken.set(robotsToken(name), client)
      }
    }
    // A token that several clients share means the one that bears it as a name, else the first.
    for (const field of ['tokens', 'fallbacks'] as const) {
      for (const client of this.#clients) {
        for (const token of client[field]) if (!this.#byToken.has(token)) this.#byToken.set(token, client)
      }
    }
  }

  /** Uncached, and linear in the length of the string. */
  classify(userAgent: string): Client {
    const parsed = readUserAgent(userAgent)
    const named = this.#index.find(parsed)
    if (named.length === 0) return classifyUnlisted(parsed)
    return (
      named.find((client) => isAi(client.kind)) ??
      named.find((client) => !client.entry?.library) ??
      classifyUnlisted(parsed, named[0])
    )
  }

  /** The catalogued client with this name, alias or robots.txt token, in any case. */
  named(token: string): Client | undefined {
    return this.#byToken.get(robotsToken(token))
  }

  /** Whether the config added or changed this client. */
  isOverride({ entry }: Client): boolean {
    return entry !== undefined && this.#overridden.has(robotsToken(entry.name))
  }

  clients(): readonly Client[] {
    return this.#clients
  }
}

const namesOf = (entry: AgentEntry): string[] => [entry.name, ...(entry.aliases ?? [])]

/** Overrides come last, so that their names and aliases replace any built-in use of them. */
function withOverrides(builtIn: readonly AgentEntry[], overrides: readonly AgentEntry[]): AgentEntry[] {
  const entries = new Map(builtIn.map((entry) => [robotsToken(entry.name), entry]))
  for (const override of overrides) {
    const key = robotsToken(override.name)
    const setFields = Object.entries(override).filter(([, value]) => value !== undefined)
    const base = entries.get(key) ?? override
    entries.delete(key)
    entries.set(key, { ...base, ...Object.fromEntries(setFields), name: base.name })
  }
  return [...entries.values()]
}

function toClient(entry: AgentEntry): Client {
  if (entry.kind === 'browser') return { ...BROWSER, entry }
  return {
    kind: entry.kind,
    name: entry.name,
    ...(entry.operator && { operator: entry.operator }),
    tokens: [...new Set((entry.tokens ?? namesOf(entry)).map(robotsToken))],
    fallbacks: (entry.fallbacks ?? []).map(robotsToken),
    entry,
  }
}
