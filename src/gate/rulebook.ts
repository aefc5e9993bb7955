import { LRUCache } from 'lru-cache'
import { Classifier } from '../clients/classify.js'
import type { Client } from '../clients/client.js'
import { AddressResolver } from '../clients/client-address.js'
import type { Verifier } from '../clients/verify/verifier.js'
import { stateDirOf } from '../config/files.js'
import type { Config } from '../config/schema.js'
import { OwnerRules, type Standing } from '../policy/owner-rules.js'
import { Publisher } from '../policy/publish/publisher.js'
import { presetHeaders } from '../policy/usage/terms.js'
import { PacePlan } from './pace-plan.js'
import { type Guise, guiseOf } from './suspects/guise.js'

/** All that follows from a User-Agent alone. */
export interface Visitor extends Standing {
  readonly client: Client
  /** Absent for a client that is not scored. */
  readonly guise: Guise | undefined
}

const MAX_USER_AGENTS = 20_000
const MAX_CACHED_LENGTH = 512

const classifiers = new WeakMap<Config['agents'], Classifier>()

/** The sites of one config share a verifier, which knows clients by identity. So they share these too. */
function classifierFor({ agents }: Config): Classifier {
  const classifier = classifiers.get(agents) ?? new Classifier(agents)
  classifiers.set(agents, classifier)
  return classifier
}

/** A config, compiled. A reload swaps the whole of it at once. */
export class Rulebook {
  readonly classifier: Classifier
  readonly addresses: AddressResolver
  readonly owner: OwnerRules
  readonly pace: PacePlan
  /** For every relayed response: names and values, flat. */
  readonly statementHeaders: readonly string[]
  private readonly visitors = new LRUCache<string, Visitor>({ max: MAX_USER_AGENTS })
  private listsVersion = -1
  private currentPublisher: Publisher | undefined

  constructor(
    readonly config: Config,
    private readonly verifier: Verifier,
  ) {
    const { offline, dns, block } = config
    this.classifier = classifierFor(config)
    this.addresses = new AddressResolver(config.trustProxy, config.clientHeader, verifier.networks)
    this.owner = new OwnerRules(config, this.classifier, verifier)
    this.pace = new PacePlan(config.limits, this.classifier)
    this.statementHeaders =
      config.publish && config.mode === 'enforce' ? presetHeaders(this.owner.preset) : []
    verifier.configure(this.classifier, {
      offline,
      stateDir: stateDirOf(config),
      dns,
      blockLists: block.lists,
    })
  }

  get publisher(): Publisher {
    this.followLists()
    const { classifier, owner, verifier, config } = this
    this.currentPublisher ??= new Publisher(
      { classifier, owner, listed: verifier.listedNames() },
      config.publish,
    )
    return this.currentPublisher
  }

  visitor(userAgent: string): Visitor {
    this.followLists()
    let visitor = this.visitors.get(userAgent)
    if (!visitor) {
      visitor = this.visitorAs(this.classifier.classify(userAgent), userAgent)
      if (userAgent.length <= MAX_CACHED_LENGTH) this.visitors.set(userAgent, visitor)
    }
    return visitor
  }

  visitorAs(client: Client, userAgent: string): Visitor {
    const standing = this.owner.standingOf(client, userAgent)
    const isScored = this.config.suspects !== 'off' && !standing.allowedBy
    return { client, guise: isScored ? guiseOf(client, userAgent) : undefined, ...standing }
  }

  private followLists(): void {
    if (this.listsVersion === this.verifier.version) return
    this.listsVersion = this.verifier.version
    this.visitors.clear()
    this.currentPublisher = undefined
  }
}
