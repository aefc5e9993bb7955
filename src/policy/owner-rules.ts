import { AddressSet } from '../clients/address-set.js'
import type { Classifier } from '../clients/classify.js'
import { type Client, robotsToken } from '../clients/client.js'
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
  readonly addresses: AddressSet
  private readonly names: readonly Name[]
  private readonly patterns: readonly RegExp[]

  constructor(
    private readonly key: 'allow' | 'block',
    private readonly written: Config['block' | 'allow'],
    classifier: Classifier,
  ) {
    this.addresses = new AddressSet(written.addresses)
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

/** What the config says about who may come in. */
export class OwnerRules {
  readonly allow: Listing
  readonly block: Listing
  readonly openPaths: PathRules

  constructor({ allow, block }: Config, classifier: Classifier) {
    this.allow = new Listing('allow', allow, classifier)
    this.block = new Listing('block', block, classifier)
    this.openPaths = PathRules.allowing(allow.paths)
  }
}
