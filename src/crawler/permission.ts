// What a site says to the crawler about one URL, by the code that a gate decides with.
import type { Client } from '../clients/client.js'
import { isAi } from '../config/kinds.js'
import { type Binding, bindingsFor, rulingOn } from '../policy/file-rules.js'
import { isOpenPath } from '../policy/paths.js'
import type { Site } from '../policy/site.js'
import { isUnreachable } from '../policy/site-file.js'
import type { SitePolicy } from '../policy/site-policy.js'
import type { PageHead } from '../policy/usage/page-head.js'
import { statePage } from '../policy/usage/page-statement.js'
import { siteStatement } from '../policy/usage/site-statement.js'
import { refusalIn, type Statement } from '../policy/usage/statement.js'
import { siteTerms, type Terms } from '../policy/usage/terms.js'
import { readTarget } from '../robots/target.js'
import { type Grounds, RefusedError } from './refusal.js'

export class Permission {
  readonly terms: Terms
  private readonly policy: SitePolicy
  private readonly bindings: Binding[] = []
  private readonly aiRoles: { client: Client; statement: Statement }[] = []

  /** Throws a RefusedError unless the site's files allow the URL in every role. */
  constructor(
    private readonly url: URL,
    { files, policy }: Site,
    roles: readonly Client[],
  ) {
    this.policy = policy
    const target = readTarget(url.pathname + url.search)
    const { robots } = files
    const isOpen = isOpenPath(target.written)
    if (!isOpen && robots.state === 'failed' && isUnreachable(robots)) {
      this.refuse({ code: 'unreachable', rule: 'robots.txt:unavailable', detail: robots.reason })
    }
    for (const client of isOpen ? [] : roles) {
      const bindings = bindingsFor(policy, client, true)
      const ruling = rulingOn(bindings, target)
      if (ruling?.allow === false)
        this.refuse({ code: 'disallowed', rule: ruling.rule, detail: policy.quote(ruling.rule) ?? '' })
      this.bindings.push(...bindings)
      if (isAi(client.kind))
        this.aiRoles.push({ client, statement: siteStatement(policy, client, bindings, target) })
    }
    this.checkStatements()
    this.terms = siteTerms(policy, this.bindings, undefined)
  }

  get readsPage(): boolean {
    return this.aiRoles.length > 0
  }

  /** The longest that the files ask for. */
  get crawlDelay(): { ms: number; rule: string } | undefined {
    return this.bindings
      .flatMap(({ file, section: { crawlDelay } }) =>
        crawlDelay ? { ms: crawlDelay.seconds * 1000, rule: `${file.name}:${crawlDelay.line}` } : [],
      )
      .sort((a, b) => b.ms - a.ms)[0]
  }

  /** Throws a RefusedError if the page itself says no. */
  checkPage(headers: Headers, head: PageHead | undefined): void {
    const fields = Object.fromEntries(headers)
    for (const { client, statement } of this.aiRoles) statePage(statement, this.terms, client, fields, head)
    this.checkStatements()
  }

  private checkStatements(): void {
    for (const { client, statement } of this.aiRoles) {
      const { rule, reasons = [] } = refusalIn(statement, client.kind) ?? {}
      if (rule) this.refuse({ code: 'usage', rule, detail: this.policy.quote(rule) ?? reasons.join(', ') })
    }
  }

  private refuse(grounds: Grounds): never {
    throw new RefusedError(this.url.href, grounds)
  }
}
