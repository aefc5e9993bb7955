import type { Classifier } from '../../clients/classify.js'
import type { Client } from '../../clients/client.js'
import { isAi } from '../../config/kinds.js'
import { AS_GOOGLE, AS_MEANT } from '../../robots/groups.js'
import type { RobotsFile } from '../../robots/robots-file.js'
import type { OwnerRules, Standing } from '../owner-rules.js'
import type { SitePolicy } from '../site-policy.js'

/** A client that a published file could speak to. */
export interface Addressee extends Standing {
  readonly client: Client
  /** Its names, as they would stand over a group. */
  readonly names: readonly string[]
}

export interface Audience {
  readonly classifier: Classifier
  readonly owner: OwnerRules
  /** The names that downloaded block lists refuse. */
  readonly listed: readonly string[]
}

const isToken = (name: string): boolean =>
  /^\w[\w .-]*$/.test(name) && AS_MEANT.token(name) === name.toLowerCase()

function addressee(client: Client, written: string, owner: OwnerRules): Addressee {
  const names = (client.entry ? (client.entry.tokens ?? [client.entry.name]) : [written]).filter(isToken)
  return { client, names, ...owner.standingOf(client, `${written}/1.0`) }
}

/** Every catalogued client, and the unlisted ones that the config, its lists or ai.robots.txt name. */
export function addresseesOf({ classifier, owner, listed }: Audience, policy?: SitePolicy): Addressee[] {
  const inAiFile = policy?.ai?.parsed.groups.flatMap(({ agents }) => agents.map(({ value }) => value)) ?? []
  const unlisted = new Map<string, Addressee>()
  for (const name of [...owner.names, ...listed, ...inAiFile]) {
    if (!isToken(name) || classifier.named(name) || unlisted.has(name.toLowerCase())) continue
    const client = classifier.classify(`${name}/1.0`)
    if (client.entry || !client.tokens.includes(name.toLowerCase())) continue
    unlisted.set(name.toLowerCase(), addressee(client, name, owner))
  }
  const catalogued = classifier.clients().map((client) => addressee(client, client.name ?? '', owner))
  const aiFirst = (a: Addressee, b: Addressee): number =>
    Number(isAi(b.client.kind)) - Number(isAi(a.client.kind))
  return [...catalogued, ...unlisted.values()].filter(({ client }) => client.kind !== 'browser').sort(aiFirst)
}

/**
 * Tells the names that some other crawler would take for its own. Google's parser cuts `Foo Bar` and `Foo2`
 * to `Foo`, and older parsers find `Spider` in `Baiduspider`.
 */
export function misleadingNames(
  addressees: readonly Addressee[],
  inFile: RobotsFile,
): (name: string, onlyCloses: boolean) => boolean {
  const known = new Set([
    ...inFile.tokens.map(AS_GOOGLE.token),
    ...addressees.flatMap(({ client }) => client.tokens),
  ])
  const searchEngines = addressees.flatMap(({ client, blockedBy }) =>
    client.kind === 'search' && !blockedBy ? client.tokens : [],
  )
  return (name, onlyCloses) => {
    const token = name.toLowerCase()
    const cut = AS_GOOGLE.token(name)
    // Where the file itself has the name, closing more to it misleads nobody new.
    const isTaken = known.has(cut) && !(onlyCloses && inFile.section(token))
    return (
      (cut !== token && isTaken) || searchEngines.some((other) => other !== token && other.endsWith(token))
    )
  }
}
