import { EventEmitter } from 'node:events'
import type { IncomingHttpHeaders } from 'node:http'
import type { ClientAddress } from '../clients/client-address.js'
import { isAi, isCrawler } from '../config/kinds.js'
import type { Config } from '../config/schema.js'
import { type Budget, Pacer } from '../limits/pacer.js'
import { type Binding, bindingsFor, filesGovern, isRead, rulingOn } from '../policy/file-rules.js'
import { AI_ROBOTS_PATH, isOpenPath, ROBOTS_PATH } from '../policy/paths.js'
import { publishedFile } from '../policy/published.js'
import type { Site } from '../policy/site.js'
import { isUnreachable, type MissingFile } from '../policy/site-file.js'
import type { FileRole, SitePolicy } from '../policy/site-policy.js'
import { SiteTable } from '../policy/site-table.js'
import type { Source } from '../policy/source.js'
import { readTarget, type Target } from '../robots/target.js'
import { isAsset, isHtml } from './assets.js'
import type { Action, Decision, Reply, RequestFacts } from './decision.js'
import { requestHost } from './host.js'
import { plainReply, policyFile, refusal, rulesUnavailable, tooFast } from './replies.js'
import { Rulebook, type Visitor } from './rulebook.js'

/** Milliseconds, never running backwards. */
export type Clock = () => number

interface GateEvents {
  /** A site's files were fetched. Of `failures`, the last good copy stays in force. */
  fetched: [site: Site, failures: readonly MissingFile[]]
  /** For the first time, a request came from this kind of shared address. */
  shared: [from: ClientAddress]
}

const SERVED_FILES = new Map<string, FileRole>([
  [ROBOTS_PATH, 'robots'],
  [AI_ROBOTS_PATH, 'ai'],
])
const BAD_HOST = plainReply(400, Buffer.from('The Host header is invalid or contradicts the target.\n'), {
  'X-Robotgate-Rule': 'host',
})
const NONE: readonly never[] = []

/** An unlisted crawler that sends credentials is the owner's own automation. */
const isCrawling = ({ client, request }: Decision): boolean =>
  isCrawler(client.kind) && !(client.kind === 'crawler' && !client.entry && request.headers.authorization)

/** The one decision path: request facts in, decision out. */
export class Gate extends EventEmitter<GateEvents> {
  rulebook: Rulebook
  private sites: SiteTable
  private readonly pacer = new Pacer()
  private readonly sharedSeen = new Set<string>()

  constructor(
    config: Config,
    source: Source,
    private readonly clock: Clock = () => performance.now(),
  ) {
    super()
    this.rulebook = new Rulebook(config)
    this.sites = this.tableFor(source)
  }

  /** Budgets carry over, and so do the copies of the files. */
  reconfigure(config: Config, source: Source): void {
    this.rulebook = new Rulebook(config)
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

  /** Returns a promise only when it has to wait for a site's files. */
  decide(request: RequestFacts): Decision | Promise<Decision> {
    const { headers } = request
    const target = readTarget(request.target)
    const host = this.hostOf(headers.host, target.authority)
    const visitor = this.rulebook.visitor(headers['user-agent'] ?? '')
    const decision = this.begin(request, host ?? '', visitor)
    if (host === undefined) return this.answer(decision, 'deny', 'host', BAD_HOST)

    const site = this.siteFor(host, headers['x-forwarded-proto'] === 'https')
    decision.policy = site?.policy
    const role = isRead(request.method) ? SERVED_FILES.get(target.path) : undefined
    if (!role && this.decideByConfig(decision, visitor, target)) return decision

    const waits = role || (site?.isNew && (isCrawling(decision) || isAi(visitor.client.kind)))
    const finish = (): Decision => {
      decision.policy = site?.policy
      const served = role && this.serveFile(decision, site, role)
      if (served || (role && this.decideByConfig(decision, visitor, target))) return decision
      return this.decideByFiles(decision, visitor, target, site)
    }
    return waits && site?.briefWait ? site.briefWait.then(finish) : finish()
  }

  /** The second step, once the origin's response has begun. It may set `decision.reply` after all. */
  review(decision: Decision, headers: IncomingHttpHeaders): void {
    if (decision.ifPage && isHtml(headers['content-type'])) this.charge(decision, decision.ifPage)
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

  private begin(request: RequestFacts, host: string, { client }: Visitor): Decision {
    const from = this.rulebook.addresses.resolve(request.peer, request.headers)
    if (from.hiddenBy && !this.sharedSeen.has(from.hiddenBy)) {
      this.sharedSeen.add(from.hiddenBy)
      this.emit('shared', from)
    }
    return {
      request,
      host,
      from,
      client,
      identity: 'unverified',
      verifiedBy: undefined,
      enforced: this.rulebook.config.mode === 'enforce',
      action: 'allow',
      rule: undefined,
      reasons: NONE,
      policy: undefined,
      reply: undefined,
      budgets: NONE,
      ifPage: undefined,
    }
  }

  /** Without a whole copy there is nothing to serve, and the origin answers for itself. */
  private serveFile(decision: Decision, site: Site | undefined, role: FileRole): Decision | undefined {
    const file = site?.files[role]
    if (!site || !file || file.state === 'failed' || (file.state === 'found' && file.truncated))
      return undefined
    const cacheControl = file.state === 'found' ? file.cacheControl : undefined
    return this.answer(
      decision,
      'allow',
      'open-path',
      policyFile(publishedFile(site.policy, role), cacheControl),
    )
  }

  /** The steps that need none of the site's files. Undefined if none of them applies. */
  private decideByConfig(decision: Decision, visitor: Visitor, target: Target): Decision | undefined {
    const { allow, block, openPaths } = this.rulebook.owner
    const { address } = decision.from
    if (isRead(decision.request.method) && isOpenPath(target.written))
      return this.answer(decision, 'allow', 'open-path')
    if (allow.addresses.has(address)) return this.answer(decision, 'allow', 'allow.addresses')
    if (openPaths.exempts(target)) return this.answer(decision, 'allow', 'allow.paths')
    if (block.addresses.has(address)) return this.refuse(decision, 'block.addresses')
    return visitor.blockedBy && !visitor.allowedBy ? this.refuse(decision, visitor.blockedBy) : undefined
  }

  private decideByFiles(
    decision: Decision,
    { allowedBy }: Visitor,
    target: Target,
    site: Site | undefined,
  ): Decision {
    const { client, identity, request } = decision
    const crawling = isCrawling(decision)
    const governed = client.kind !== 'browser' && filesGovern(client.kind, request.method)
    const bindings = governed && site ? bindingsFor(site.policy, client, crawling) : NONE
    decision.rule = allowedBy
    if (governed && !allowedBy) {
      const ruling = rulingOn(bindings, target)
      const policesItself = client.kind === 'search' && identity === 'verified' && ruling?.general
      if (ruling?.allow === false && !policesItself) return this.refuse(decision, ruling.rule)
      if (ruling?.allow === false) decision.reasons = ['verified-search-engine']
      if (crawling && client.kind !== 'search' && (!site || isUnreachable(site.files.robots))) {
        return this.answer(
          decision,
          'limit',
          'robots.txt:unavailable',
          rulesUnavailable('robots.txt:unavailable'),
        )
      }
      decision.rule = ruling?.rule
    }
    return this.pace(decision, target, crawling, bindings)
  }

  private pace(
    decision: Decision,
    target: Target,
    crawling: boolean,
    bindings: readonly Binding[],
  ): Decision {
    const { all, pages } = this.rulebook.pace.budgetsFor(decision, crawling, bindings)
    if (pages.length > 0 && isRead(decision.request.method) && isAsset(target)) decision.ifPage = pages
    else all.push(...pages)
    decision.budgets = all
    return this.charge(decision, all)
  }

  private charge(decision: Decision, budgets: readonly Budget[]): Decision {
    const overdraft =
      budgets.length > 0 && !decision.request.rehearsal && this.pacer.take(budgets, this.clock())
    if (!overdraft) return decision
    decision.ifPage = undefined
    return this.answer(decision, 'limit', overdraft.limit.rule, tooFast(overdraft))
  }

  private refuse(decision: Decision, rule: string): Decision {
    return this.answer(
      decision,
      'deny',
      rule,
      refusal(this.rulebook.config.refusal, decision.client.kind, rule),
    )
  }

  private answer(decision: Decision, action: Action, rule: string, reply?: Reply): Decision {
    decision.action = action
    decision.rule = rule
    if (decision.enforced) decision.reply = reply
    return decision
  }
}
