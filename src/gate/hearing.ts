import { isAi, isCrawler } from '../config/kinds.js'
import type { Budget } from '../limits/pacer.js'
import { type Binding, bindingsFor, filesGovern, isRead, rulingOn } from '../policy/file-rules.js'
import { isPresetRule } from '../policy/owner-rules.js'
import { AI_ROBOTS_PATH, isOpenPath, ROBOTS_PATH } from '../policy/paths.js'
import type { Site } from '../policy/site.js'
import { isUnreachable } from '../policy/site-file.js'
import { FILE_ROLES, type FileRole } from '../policy/site-policy.js'
import { siteStatement } from '../policy/usage/site-statement.js'
import { refusalIn } from '../policy/usage/statement.js'
import { siteTerms } from '../policy/usage/terms.js'
import type { Target } from '../robots/target.js'
import { isAsset } from './assets.js'
import { conclude, type Decision, refuse } from './decision.js'
import { policyFile, rulesUnavailable } from './replies.js'
import type { Rulebook, Visitor } from './rulebook.js'

const UNAVAILABLE = 'robots.txt:unavailable'
const ROBOTS_ALONE: readonly FileRole[] = ['robots']
const BOTH_FILES: readonly FileRole[] = ['robots', 'ai']
const NONE: readonly never[] = []

/** One request going through the order of decision. Each step returns true if it settles the request. */
export class Hearing {
  /** The `*` group of robots.txt binds it. */
  readonly crawling: boolean
  /** The config key that lets it skip to pace. */
  private readonly exemption: string | undefined
  private bindings: readonly Binding[] = NONE

  constructor(
    private readonly decision: Decision,
    readonly visitor: Visitor,
    readonly target: Target,
    private readonly site: Site | undefined,
    private readonly rulebook: Rulebook,
  ) {
    const { client, request, identity } = decision
    // An unlisted crawler that sends credentials is the owner's own automation.
    this.crawling =
      isCrawler(client.kind) && !(client.kind === 'crawler' && !client.entry && request.headers.authorization)
    this.exemption =
      visitor.allowedBy ??
      visitor.grants.find(
        ({ needsProof, paths }) => (identity === 'verified' || !needsProof) && paths.exempts(target),
      )?.rule
  }

  get asksForRobotsFile(): boolean {
    const { path } = this.target
    return (path === ROBOTS_PATH || path === AI_ROBOTS_PATH) && isRead(this.decision.request.method)
  }

  /** Only those whom `*` binds in either file wait for a site's first copy, and only for files that they read. */
  waitForFiles(): Promise<unknown> | undefined {
    const { site, decision } = this
    if (!site) return undefined
    if (this.asksForRobotsFile) {
      // Each of the two is published with what the other says.
      const latest = BOTH_FILES.filter(
        (role) => role === this.fileAsked || site.files[role].state === 'found',
      )
      return decision.enforced ? site.waitFor(BOTH_FILES, latest) : undefined
    }
    const { kind } = decision.client
    if (isAi(kind)) return site.waitFor(FILE_ROLES)
    return this.crawling ? site.waitFor(kind === 'crawler' ? BOTH_FILES : ROBOTS_ALONE) : undefined
  }

  /** Without a whole copy there is nothing to serve, and the origin answers for itself. */
  serveRobotsFile(): boolean {
    const { site, decision, fileAsked } = this
    if (!site) return false
    const file = site.files[fileAsked]
    if (file.state === 'failed' || (file.state === 'found' && file.truncated)) return false
    // An ai.robots.txt written without knowing robots.txt would allow everything, and be cached for a day.
    if (file.state === 'absent' && isUnreachable(site.files.robots)) return false
    decision.policy = site.policy
    if (!decision.enforced) return conclude(decision, 'allow', 'open-path')
    const { publisher } = this.rulebook
    const body = fileAsked === 'robots' ? publisher.robots(site.policy).bytes : publisher.ai(site.policy)
    return conclude(
      decision,
      'allow',
      'open-path',
      policyFile(body, file.state === 'found' ? file.cacheControl : undefined),
    )
  }

  /** The steps that need none of the site's files. */
  byConfig(): boolean {
    const { decision, target } = this
    const { allow, block, openPaths } = this.rulebook.owner
    const { address } = decision.from
    if (isRead(decision.request.method) && isOpenPath(target.written))
      return conclude(decision, 'allow', 'open-path')
    if (allow.addresses.has(address)) return conclude(decision, 'allow', 'allow.addresses')
    if (openPaths.exempts(target)) return conclude(decision, 'allow', 'allow.paths')
    if (block.addresses.has(address)) return this.refuse('block.addresses')
    if (decision.identity === 'impostor') return this.refuse('impostor')
    const { blockedBy } = this.visitor
    if (!blockedBy || this.exemption) return false
    const isOwnAutomation = decision.client.kind === 'crawler' && !this.crawling
    return isOwnAutomation && isPresetRule(blockedBy) ? false : this.refuse(blockedBy)
  }

  /** robots.txt, ai.robots.txt, then the usage signals. */
  byFiles(): boolean {
    const { decision, site, target } = this
    const { client, identity, request } = decision
    decision.policy = site?.policy
    decision.rule = this.exemption
    if (client.kind === 'browser' || !filesGovern(client.kind, request.method)) return false
    if (site) this.bindings = bindingsFor(site.policy, client, this.crawling)
    if (!this.exemption) {
      const ruling = rulingOn(this.bindings, target)
      decision.rule = ruling?.rule
      if (ruling?.allow === false) {
        const policesItself = client.kind === 'search' && identity === 'verified' && ruling.general
        if (!policesItself) return this.refuse(ruling.rule)
        decision.reasons = ['verified-search-engine']
      }
      if (this.crawling && client.kind !== 'search' && (!site || isUnreachable(site.files.robots))) {
        return conclude(decision, 'limit', UNAVAILABLE, rulesUnavailable(UNAVAILABLE))
      }
    }
    return isAi(client.kind) && this.bySignals()
  }

  /** The budgets to count it against now. Those that spare an asset are left in `decision.ifPage`. */
  budgets(): readonly Budget[] {
    const { decision } = this
    const { all, pages } = this.rulebook.pace.budgetsFor(decision, this.crawling, this.bindings)
    if (pages.length === 0) return all
    if (!isRead(decision.request.method) || !isAsset(this.target))
      return all.length > 0 ? all.concat(pages) : pages
    decision.ifPage = pages
    return all
  }

  private get fileAsked(): FileRole {
    return this.target.path === ROBOTS_PATH ? 'robots' : 'ai'
  }

  private bySignals(): boolean {
    const { decision, site, bindings, target } = this
    const { config, owner } = this.rulebook
    const binding = config.signals && !this.exemption
    const statement = binding && site ? siteStatement(site.policy, decision.client, bindings, target) : {}
    const refusal = refusalIn(statement, decision.client.kind)
    if (refusal) return this.refuse(refusal.rule, refusal.reasons)
    decision.terms = siteTerms(site?.policy, bindings, owner.preset)
    decision.page = { statement, binding, keepsRange: isAsset(target) }
    return false
  }

  private refuse(rule: string, reasons?: readonly string[]): boolean {
    return refuse(this.decision, this.rulebook.config.refusal, rule, reasons)
  }
}
