import { subscriberOf } from '../clients/address.js'
import type { Classifier } from '../clients/classify.js'
import type { Client } from '../clients/client.js'
import type { Config } from '../config/schema.js'
import type { Budget, Limit, Overdraft } from '../limits/pacer.js'
import type { Binding } from '../policy/file-rules.js'
import { Name } from '../policy/owner-rules.js'
import type { Decision } from './decision.js'

/** Bing reads Crawl-delay as windows, so two honest requests can arrive back to back. */
const SMALLEST_BURST = 2

export interface Budgets {
  /** Count every request. */
  readonly all: Budget[]
  /** Spare assets. */
  readonly pages: Budget[]
}

type Written = Config['limits']['agents'][string]

/** Unless it is written, the burst is two seconds' worth. */
export function limitAt(rule: string, name: string, written: Exclude<Written, 'off'>): Limit {
  const { rate, burst = Math.max(SMALLEST_BURST, Math.round((2000 * rate.count) / rate.periodMs)) } = written
  return { rule, name, rate, burst }
}

export const limitFrom = (key: string, name: string, written: Written): Limit | undefined =>
  written === 'off' ? undefined : limitAt(`limits.${key}`, name, written)

/** Counts one request against every budget, or against none if one is spent. */
export type Spend = (budgets: readonly Budget[]) => Overdraft | undefined

function crawlDelayLimit({ client, identity }: Decision, bindings: readonly Binding[]): Limit | undefined {
  const { kind, entry } = client
  if (kind === 'ai-assistant' || kind === 'ai-agent') return undefined
  // Anybody could spend an unverified search engine's budget by borrowing its name.
  if (kind === 'search' && identity !== 'verified') return undefined
  let limit: Limit | undefined
  for (const { file, section } of bindings) {
    const { seconds = 0, line } = section.crawlDelay ?? {}
    const periodMs = Math.min(seconds, entry?.maxCrawlDelay ?? seconds) * 1000
    if (periodMs <= (limit?.rate.periodMs ?? 0)) continue
    limit = {
      rule: `${file.name}:${line}`,
      name: 'crawl-delay',
      rate: { count: 1, periodMs },
      burst: SMALLEST_BURST,
    }
  }
  return limit
}

/** V8 joins strings under 13 characters at once and leaves longer ones to be flattened, so tags are short. */
function add(list: Budget[], limit: Limit | undefined, tag: string, who: string): void {
  if (limit) list.push({ key: tag + who, limit })
}

/** Which budgets a request counts against. */
export class PacePlan {
  private readonly crawler: Limit | undefined
  private readonly other: Limit | undefined
  private readonly agents: readonly { name: Name; limit: Limit | undefined }[]
  private readonly keepsCrawlDelay: boolean

  constructor(limits: Config['limits'], classifier: Classifier) {
    this.crawler = limitFrom('crawler', 'crawler', limits.crawler)
    this.other = limitFrom('other', 'other', limits.other)
    this.agents = Object.entries(limits.agents).map(([name, written]) => ({
      name: new Name(name, classifier),
      limit: limitFrom(`agents.${name}`, 'agent', written),
    }))
    this.keepsCrawlDelay = limits.crawlDelay
  }

  budgetsFor(decision: Decision, isCrawling: boolean, bindings: readonly Binding[]): Budgets {
    const { client, identity, from, host } = decision
    const budgets: Budgets = { all: [], pages: [] }
    const isSearch = client.kind === 'search'
    const own = this.ownLimit(client)
    if (own) add(budgets.all, own.limit, 'agent ', claimOf(decision))
    else if (from.shared) {
      if (isCrawling && !isSearch) add(budgets.all, this.crawler, 'crawler ', claimOf(decision))
    } else if (!isCrawling) add(budgets.pages, this.other, 'o:', subscriberOf(from.address))
    else if (!(isSearch && identity === 'verified'))
      add(budgets.all, this.crawler, 'c:', subscriberOf(from.address))

    if (this.keepsCrawlDelay && bindings.length > 0) {
      add(budgets.pages, crawlDelayLimit(decision, bindings), 'crawl-delay ', `${claimOf(decision)} ${host}`)
    }
    return budgets
  }

  private ownLimit(client: Client): { limit: Limit | undefined } | undefined {
    return this.agents.find(({ name }) => name.means(client))
  }
}

/** Verified requests have one budget and mere claims another, so that a fake cannot starve the real one. */
const claimOf = ({ client, identity }: Decision): string => `${identity} ${client.name?.toLowerCase()}`
