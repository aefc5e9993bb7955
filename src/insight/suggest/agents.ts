import type { Classifier } from '../../clients/classify.js'
import { type Client, robotsToken } from '../../clients/client.js'
import { agentPattern } from '../../config/agent-pattern.js'
import { isCrawler } from '../../config/kinds.js'
import { loggedPath } from '../log-record.js'
import type { Replayed } from '../replay/replayer.js'
import { excerpt } from '../tally/count.js'
import { admit, heaviestFirst, type Table } from '../tally/tables.js'
import { several, share, size, whole } from '../views/figures.js'
import { ignoresRule, type Lead } from './lead.js'

const MAX_NAMES = 10_000
const HEAVY_REQUESTS = 100
const HEAVY_SHARE = 0.005
const REPEATED = 10

interface Conduct {
  readonly client: Client
  requests: number
  bytes: number
  verified: number
  ignored: number
  example?: string
}

/** Crawlers worth a place in `block.agents`. */
export class AgentLeads {
  private readonly crawlers: Table<Conduct> = new Map()
  private total = 0

  constructor(private readonly classifier: Classifier) {}

  add(visit: Replayed): void {
    this.total++
    const { client, identity, rule = '', request } = visit.decision
    const { name, kind } = client
    if (!name || !isCrawler(kind) || kind === 'search' || identity === 'impostor') return
    // The owner has already decided about these.
    if (/^(?:allow|block|grants|preset)\b/.test(rule)) return
    const conduct =
      this.crawlers.get(name) ??
      admit(this.crawlers, name, { client, requests: 0, bytes: 0, verified: 0, ignored: 0 }, MAX_NAMES)
    conduct.requests++
    conduct.bytes += visit.bytes
    if (identity === 'verified') conduct.verified++
    if (!ignoresRule(visit)) return
    conduct.ignored++
    conduct.example ??= `${excerpt(loggedPath(request.target, kind))} (${rule})`
  }

  list(): Lead[] {
    return heaviestFirst(this.crawlers.values()).flatMap((conduct) => {
      const evidence = this.evidenceOn(conduct)
      return evidence && this.blocksOnly(conduct.client)
        ? { item: JSON.stringify(conduct.client.name), evidence }
        : []
    })
  }

  private evidenceOn({ client, requests, bytes, verified, ignored, example }: Conduct): string | undefined {
    const volume = `${several(requests, 'request')} (${share(requests, this.total)} of all), ${size(bytes)}`
    if (ignored >= REPEATED)
      return `Asked for ${whole(ignored)} disallowed paths, such as ${example}. ${volume}, ${whole(verified)} verified.`
    const isHeavy = requests >= Math.max(HEAVY_REQUESTS, this.total * HEAVY_SHARE)
    return isHeavy && !client.entry ? `Not in the catalogue, and heavy: ${volume}.` : undefined
  }

  /** The name is the client's own choice, so it may be a browser's, a pattern or another crawler's token. */
  private blocksOnly({ name = '', entry, tokens }: Client): boolean {
    if (entry) return true
    return (
      agentPattern.safeParse(name).data === name &&
      tokens.includes(robotsToken(name)) &&
      !this.classifier.named(name)
    )
  }
}
