import { EventEmitter } from 'node:events'
import type { IncomingHttpHeaders } from 'node:http'
import type { ClientAddress } from '../clients/client-address.js'
import { type Identification, Verifier } from '../clients/verify/verifier.js'
import type { Config } from '../config/schema.js'
import { Pacer } from '../limits/pacer.js'
import type { Site } from '../policy/site.js'
import type { MissingFile } from '../policy/site-file.js'
import type { SitePolicy } from '../policy/site-policy.js'
import { SiteTable } from '../policy/site-table.js'
import type { Source } from '../policy/source.js'
import { isHtml } from '../policy/usage/head-reader.js'
import type { PageHead } from '../policy/usage/page-head.js'
import { statePage } from '../policy/usage/page-statement.js'
import { refusalIn } from '../policy/usage/statement.js'
import { termsHeaders } from '../policy/usage/terms.js'
import { readTarget } from '../robots/target.js'
import type { AskOrigin } from './challenge/ask-origin.js'
import { Keyring } from './challenge/keyring.js'
import { Checkpoint, type CheckpointEnvironment, type Hurdle } from './checkpoint.js'
import { conclude, type Decision, type RequestFacts, refuse } from './decision.js'
import { Hearing } from './hearing.js'
import { requestHost } from './host.js'
import { BAD_HOST } from './replies.js'
import { Rulebook } from './rulebook.js'
import { Scorer } from './suspects/scorer.js'
import { Till } from './till.js'

export interface GateEnvironment {
  /** Milliseconds, never running backwards. */
  readonly clock?: () => number
  /** Milliseconds since 1970, for passes, which outlive the process. */
  readonly now?: () => number
  readonly verifier?: Verifier
  /** On the same clock. */
  readonly pacer?: Pacer | undefined
  readonly siteName?: string
  /** For `challenge.signedIn`. Default: a request to the config's origin. */
  readonly askOrigin?: AskOrigin
}

export interface ResponseFacts {
  readonly statusCode?: number | undefined
  readonly headers: IncomingHttpHeaders
  /** Repeated fields kept apart, where the transport can. */
  readonly headersDistinct?: NodeJS.Dict<string[]>
}

interface GateEvents {
  /** A site's files were fetched. Of `failures`, the last good copy stays in force. */
  fetched: [site: Site, failures: readonly MissingFile[]]
  /** For the first time, a request came from this kind of shared address. */
  shared: [from: ClientAddress]
  warning: [message: string]
}

const NONE: readonly never[] = []

const carriesContent = ({ statusCode = 200 }: ResponseFacts): boolean =>
  statusCode < 300 || statusCode === 304

/** The one decision path: request facts in, decision out, and a second step for the response. */
export class Gate extends EventEmitter<GateEvents> {
  rulebook: Rulebook
  /** It fetches no list until it is started. */
  readonly verifier: Verifier
  private readonly clock: () => number
  private sites: SiteTable
  private readonly till: Till
  private readonly scorer: Scorer
  private checkpoint: Checkpoint
  private readonly forCheckpoint: CheckpointEnvironment
  private readonly sharedSeen = new Set<string>()

  constructor(
    config: Config,
    source: Source,
    { clock, now = Date.now, verifier, pacer, siteName, askOrigin }: GateEnvironment = {},
  ) {
    super()
    this.clock = clock ?? (() => performance.now())
    this.till = new Till(pacer ?? new Pacer(), this.clock, siteName)
    // On the next tick, so that a warning about the first config finds its listener.
    const warn = (message: string): void => process.nextTick(() => this.emit('warning', message))
    this.verifier = verifier ?? new Verifier({ warn })
    this.rulebook = new Rulebook(config, this.verifier)
    this.sites = this.tableFor(source)
    this.scorer = new Scorer(this.verifier, this.clock)
    const spend = this.till.spend.bind(this.till)
    this.forCheckpoint = { clock: this.clock, now, warn, spend, askOrigin, keyring: new Keyring(warn) }
    this.checkpoint = new Checkpoint(config, this.forCheckpoint)
  }

  /** Budgets carry over, and so do the copies of the files. */
  reconfigure(config: Config, source: Source): void {
    const checkpoint = new Checkpoint(config, this.forCheckpoint)
    this.rulebook = new Rulebook(config, this.verifier)
    this.checkpoint = checkpoint
    if (source.perHost === this.sites.source.perHost) this.sites.switchTo(source)
    else this.sites = this.tableFor(source)
  }

  /** A host's site, once its files have been fetched. */
  async load(host?: string): Promise<Site | undefined> {
    const site = this.siteFor(
      this.hostOf(host, undefined) ?? '',
      this.rulebook.config.origin?.secure ?? false,
    )
    await site?.fetching
    return site
  }

  /** Every policy in force. */
  policies(): SitePolicy[] {
    return this.sites.heldPolicies()
  }

  /** Returns a promise only when it has to wait: for a site's files, a shared ledger or a check of who is signed in. */
  decide(request: RequestFacts): Decision | Promise<Decision> {
    const { rulebook } = this
    const { headers } = request
    const userAgent = headers['user-agent'] ?? ''
    const target = readTarget(request.target)
    const host = this.hostOf(headers.host, target.authority)
    const from = this.addressOf(request)
    const claimed = rulebook.visitor(userAgent)
    const found = this.verifier.identify(claimed.client, from, request)
    const decision = this.begin(request, host ?? '', from, found)
    if (host === undefined) {
      conclude(decision, 'deny', 'host', BAD_HOST)
      return decision
    }
    if (this.checkpoint.takeAnswer(decision, target)) return decision
    const site = this.siteFor(host, headers['x-forwarded-proto'] === 'https')
    decision.policy = site?.policy
    const visitor = found.client === claimed.client ? claimed : rulebook.visitorAs(found.client, userAgent)
    const hearing = new Hearing(decision, visitor, target, site, rulebook)

    if (!hearing.asksForRobotsFile && hearing.byConfig()) return decision
    const wait = hearing.waitForFiles()
    return wait ? wait.then(() => this.finish(decision, hearing)) : this.finish(decision, hearing)
  }

  /** Whether `review` should be given the head of this response's HTML. */
  wantsHead({ page, request }: Decision, response: ResponseFacts): boolean {
    return (
      page !== undefined &&
      request.method !== 'HEAD' &&
      carriesContent(response) &&
      isHtml(response.headers['content-type'])
    )
  }

  /**
   * The second step, before any of the origin's response leaves. It may set `decision.reply` after all.
   * Returns the headers to add to the response: names and values, flat.
   */
  review(decision: Decision, response: ResponseFacts, head?: PageHead): readonly string[] {
    const { ifPage, page, terms, client } = decision
    const { config, statementHeaders } = this.rulebook
    if (ifPage && isHtml(response.headers['content-type']) && this.till.charge(decision, ifPage)) return NONE
    if (!page || !terms) return statementHeaders
    const headers = (response.headers['x-robots-tag'] && response.headersDistinct) || response.headers
    statePage(page.statement, terms, client, headers, head)
    const refusal = page.binding && carriesContent(response) && refusalIn(page.statement, client.kind)
    if (refusal) refuse(decision, config.refusal, refusal.rule, refusal.reasons)
    return decision.enforced ? [...statementHeaders, ...termsHeaders(terms)] : NONE
  }

  private finish(decision: Decision, hearing: Hearing): Decision | Promise<Decision> {
    if (hearing.asksForRobotsFile && (hearing.serveRobotsFile() || hearing.byConfig())) return decision
    if (hearing.byFiles()) return decision
    const { visitor, target } = hearing
    if (visitor.guise) this.scorer.score(decision, visitor.guise, target)
    decision.budgets = hearing.budgets()
    const hurdle = this.checkpoint.hurdleFor(decision, target)
    if (hurdle) return this.attempt(decision, hurdle, hearing.crawling)
    if (hearing.crawling) return this.till.chargeExactly(decision)
    this.till.charge(decision)
    return decision
  }

  /** The origin is asked who is signed in only about those who would otherwise be turned away. */
  private attempt(decision: Decision, hurdle: Hurdle, isCrawling: boolean): Decision | Promise<Decision> {
    const { checkpoint } = this
    const ordinary = decision.budgets
    decision.budgets = [...ordinary, ...hurdle.budgets]
    if (isCrawling && !hurdle.barred) return this.till.chargeExactly(decision)
    const overdraft = hurdle.barred ? undefined : this.till.spendFor(decision)
    if (!hurdle.barred && !overdraft) return decision
    const settle = (isSignedIn: boolean): Decision => {
      if (isSignedIn) {
        decision.budgets = ordinary
        decision.reasons = [...decision.reasons, 'signed-in']
        this.till.charge(decision)
      } else checkpoint.turnAway(decision, hurdle, overdraft)
      return decision
    }
    const isSignedIn = checkpoint.isSignedIn(decision)
    return isSignedIn instanceof Promise ? isSignedIn.then(settle) : settle(isSignedIn)
  }

  private tableFor(source: Source): SiteTable {
    return new SiteTable(source, (site, failures) => this.emit('fetched', site, failures))
  }

  private hostOf(header: string | undefined, authority: string | undefined): string | undefined {
    return requestHost(header, authority, this.rulebook.config.origin?.host ?? 'localhost')
  }

  private siteFor(host: string, secure: boolean): Site | undefined {
    const now = this.clock()
    const site = this.sites.get(host, now)
    site?.use(now, this.rulebook.config.refresh, secure)
    return site
  }

  private addressOf({ peer, headers }: RequestFacts): ClientAddress {
    const from = this.rulebook.addresses.resolve(peer, headers)
    if (from.hiddenBy && !this.sharedSeen.has(from.hiddenBy)) {
      this.sharedSeen.add(from.hiddenBy)
      this.emit('shared', from)
    }
    return from
  }

  private begin(request: RequestFacts, host: string, from: ClientAddress, found: Identification): Decision {
    return {
      request,
      host,
      from,
      client: found.client,
      identity: found.identity,
      verifiedBy: found.verifiedBy,
      enforced: this.rulebook.config.mode === 'enforce',
      action: 'allow',
      rule: undefined,
      reasons: found.reasons ?? NONE,
      suspect: false,
      policy: undefined,
      reply: undefined,
      budgets: NONE,
      ifPage: undefined,
      terms: undefined,
      page: undefined,
    }
  }
}
