import type { Classifier } from '../clients/classify.js'
import { type Client, robotsToken } from '../clients/client.js'
import type { AddressTest } from '../clients/networks.js'
import type { Verifier } from '../clients/verify/verifier.js'
import { loadPreset, type Preset } from '../config/preset.js'
import type { Config } from '../config/schema.js'
import { PathRules } from '../robots/path-rules.js'

/** Patterns see this much of a User-Agent, which bounds their cost. */
const MATCHED_CHARACTERS = 1024

/** A client as the owner names it: by its name, an alias or a robots.txt token, in any case. */
export class Name {
  private readonly token: string
  private readonly catalogued: Client | undefined

  constructor(written: string, classifier: Classifier) {
    this.token = robotsToken(written)
    this.catalogued = classifier.named(written)
  }

  means(client: Client): boolean {
    return client === this.catalogued || client.tokens.includes(this.token)
  }
}

/** The `agents`, `kinds` and `addresses` under `allow` or `block`. */
class Listing {
  readonly addresses: AddressTest
  private readonly names: readonly Name[]
  private readonly patterns: readonly RegExp[]

  constructor(
    private readonly key: 'allow' | 'block',
    private readonly written: Config['block' | 'allow'],
    classifier: Classifier,
    { networks }: Verifier,
  ) {
    this.addresses = networks.set(written.addresses)
    this.patterns = written.agents.filter((agent) => agent instanceof RegExp)
    this.names = written.agents.flatMap((agent) =>
      typeof agent === 'string' ? new Name(agent, classifier) : [],
    )
  }

  /** The key that lists this client, if one does. */
  ruleFor(client: Client, userAgent: string): string | undefined {
    const start = userAgent.slice(0, MATCHED_CHARACTERS)
    if (
      this.names.some((name) => name.means(client)) ||
      this.patterns.some((pattern) => pattern.test(start))
    ) {
      return `${this.key}.agents`
    }
    return this.written.kinds.some((kind) => kind === client.kind) ? `${this.key}.kinds` : undefined
  }
}

/** Paths opened to one operator or agent. */
export interface Grant {
  readonly rule: string
  readonly patterns: readonly string[]
  readonly paths: PathRules
  readonly needsProof: boolean
  covers(client: Client): boolean
}

/** What the config says of a client, wherever it comes from and whatever it asks for. */
export interface Standing {
  /** The key that lets it in, and the one that keeps it out. */
  readonly allowedBy: string | undefined
  readonly blockedBy: string | undefined
  readonly grants: readonly Grant[]
}

export const isPresetRule = (rule: string | undefined): boolean => rule?.startsWith('preset:') ?? false

/** What the config says about who may come in. */
export class OwnerRules {
  readonly allow: Listing
  readonly block: Listing
  readonly openPaths: PathRules
  readonly preset: Preset | undefined
  /** The names that it refuses or grants to, as written. */
  readonly names: readonly string[]
  private readonly grants: readonly Grant[]

  constructor(
    { allow, block, preset, grants }: Config,
    classifier: Classifier,
    private readonly verifier: Verifier,
  ) {
    this.allow = new Listing('allow', allow, classifier, verifier)
    this.block = new Listing('block', block, classifier, verifier)
    this.openPaths = PathRules.allowing(allow.paths)
    this.preset = preset && loadPreset(preset)
    this.names = [...block.agents, ...grants.map(({ agent }) => agent)].filter(
      (name) => typeof name === 'string',
    )
    this.grants = grants.map(({ operator, agent, paths, verified }, index) => {
      const name = agent && new Name(agent, classifier)
      return {
        rule: `grants[${index}]`,
        patterns: paths,
        paths: PathRules.allowing(paths),
        needsProof: verified,
        covers: (client) =>
          name ? name.means(client) : client.operator?.toLowerCase() === operator?.toLowerCase(),
      }
    })
  }

  standingOf(client: Client, userAgent: string): Standing {
    const { preset } = this
    return {
      allowedBy: this.allow.ruleFor(client, userAgent),
      blockedBy:
        this.block.ruleFor(client, userAgent) ??
        (this.verifier.listing(client) ? 'block.lists' : undefined) ??
        (preset?.refuse.includes(client.kind) ? `preset:${preset.name}` : undefined),
      grants: this.grants.length === 0 ? this.grants : this.grants.filter((grant) => grant.covers(client)),
    }
  }
}
