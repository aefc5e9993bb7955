// The gate's own classes, changed only where a log knows more, or less, than a live request.
import type { IncomingHttpHeaders } from 'node:http'
import type { Classifier } from '../../clients/classify.js'
import type { Client } from '../../clients/client.js'
import type { ClientAddress } from '../../clients/client-address.js'
import { type Claim, type Identification, Verifier } from '../../clients/verify/verifier.js'
import type { Config } from '../../config/schema.js'
import type { Decision } from '../../gate/decision.js'
import { Gate } from '../../gate/gate.js'
import { hostName } from '../../gate/host.js'
import { type Budgets, PacePlan } from '../../gate/pace-plan.js'
import { Rulebook } from '../../gate/rulebook.js'
import type { Budget } from '../../limits/pacer.js'
import type { Site } from '../../policy/site.js'
import type { SitePolicy } from '../../policy/site-policy.js'
import { NO_FILES } from '../../policy/sources.js'
import type { Entry } from '../read/entry.js'
import { recalledIdentity } from './recorded.js'

/** It asks nobody and writes nothing. With no refresh, the site holds whatever files it is given. */
const isolated = (config: Config): Config => ({
  ...config,
  mode: 'observe',
  offline: true,
  refresh: Number.POSITIVE_INFINITY,
  store: undefined,
  secret: 'no pass is ever shown to a replay',
  challenge: { ...config.challenge, signedIn: undefined },
})

function headersOf({ host, userAgent, referrer, forwardedFor, recorded }: Entry): IncomingHttpHeaders {
  return {
    // A server logs `_` or `*.example.org` for a request that it answered, so an odd host is no fault.
    host: host && hostName(host),
    'user-agent': userAgent,
    referer: referrer,
    'x-forwarded-for': forwardedFor,
    authorization: recorded?.authorized ? 'recorded' : undefined,
  }
}

/** Answers with the identity that the log recorded, since ranges, DNS and signatures cannot be asked again. */
class RecallingVerifier extends Verifier {
  recall: ((claimed: Client) => Identification) | undefined

  override identify(client: Client, from: ClientAddress, claim: Claim): Identification {
    return this.recall ? this.recall(client) : super.identify(client, from, claim)
  }
}

function withOneSecondMore({ key, limit }: Budget): Budget {
  const { rule, name, rate, burst } = limit
  return { key, limit: { rule, name, rate, burst: burst + (1000 * rate.count) / rate.periodMs } }
}

/**
 * Requests that were spread over a second share one timestamp. Traffic that kept to a limit also keeps to it
 * after such rounding if the burst is one second's worth larger, so no 429 is invented.
 */
class ForgivingPace extends PacePlan {
  coarse = false

  override budgetsFor(...request: Parameters<PacePlan['budgetsFor']>): Budgets {
    const exact = super.budgetsFor(...request)
    return this.coarse
      ? { all: exact.all.map(withOneSecondMore), pages: exact.pages.map(withOneSecondMore) }
      : exact
  }
}

class ReplayRulebook extends Rulebook {
  override readonly pace: ForgivingPace = new ForgivingPace(this.config.limits, this.classifier)
}

export class ReplayGate {
  private readonly verifier = new RecallingVerifier()
  private readonly gate: Gate
  private readonly rulebook: ReplayRulebook
  private site!: Site
  private noFiles!: SitePolicy

  private constructor(config: Config, clock: () => number) {
    this.gate = new Gate(config, NO_FILES, { clock, verifier: this.verifier })
    this.rulebook = new ReplayRulebook(config, this.verifier)
    this.gate.rulebook = this.rulebook
  }

  static async open(config: Config, clock: () => number): Promise<ReplayGate> {
    const opened = new ReplayGate(isolated(config), clock)
    opened.site = (await opened.gate.load()) as Site
    opened.noFiles = opened.site.policy
    return opened
  }

  get classifier(): Classifier {
    return this.rulebook.classifier
  }

  /** `untimed`: the clock cannot be trusted for this line, so it is neither paced nor scored. */
  decide(entry: Entry, policy = this.noFiles, untimed = false): Decision {
    const { recorded, method, target, address: peer } = entry
    this.site.policy = policy
    this.rulebook.pace.coarse = entry.coarse
    this.verifier.recall = recorded && ((claimed) => recalledIdentity(recorded, claimed, this.classifier))
    const facts = {
      method,
      target,
      peer,
      headers: headersOf(entry),
      rehearsal: untimed,
      partialHeaders: true,
    }
    // With the files at hand and nobody to ask, there is nothing to wait for.
    return this.gate.decide(facts) as Decision
  }
}
