import { LRUCache } from 'lru-cache'
import { Classifier } from '../clients/classify.js'
import type { Client } from '../clients/client.js'
import { AddressResolver } from '../clients/client-address.js'
import type { Config } from '../config/schema.js'
import { OwnerRules } from '../policy/owner-rules.js'
import { PacePlan } from './pace-plan.js'

/** All that follows from a User-Agent alone. */
export interface Visitor {
  readonly client: Client
  /** The config key that lets it in, and the one that keeps it out. */
  readonly allowedBy: string | undefined
  readonly blockedBy: string | undefined
}

const MAX_USER_AGENTS = 20_000
const MAX_CACHED_LENGTH = 512

/** A config, compiled. A reload swaps the whole of it at once. */
export class Rulebook {
  readonly classifier: Classifier
  readonly addresses: AddressResolver
  readonly owner: OwnerRules
  readonly pace: PacePlan
  private readonly visitors = new LRUCache<string, Visitor>({ max: MAX_USER_AGENTS })

  constructor(readonly config: Config) {
    this.classifier = new Classifier(config.agents)
    this.addresses = new AddressResolver(config.trustProxy, config.clientHeader)
    this.owner = new OwnerRules(config, this.classifier)
    this.pace = new PacePlan(config.limits, this.classifier)
  }

  visitor(userAgent: string): Visitor {
    let visitor = this.visitors.get(userAgent)
    if (!visitor) {
      const client = this.classifier.classify(userAgent)
      const { allow, block } = this.owner
      visitor = {
        client,
        allowedBy: allow.ruleFor(client, userAgent),
        blockedBy: block.ruleFor(client, userAgent),
      }
      if (userAgent.length <= MAX_CACHED_LENGTH) this.visitors.set(userAgent, visitor)
    }
    return visitor
  }
}
