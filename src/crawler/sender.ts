import { LRUCache } from 'lru-cache'
import { isRead } from '../policy/file-rules.js'
import { Lane } from './lane.js'
import type { Settings } from './options.js'
import type { Permission } from './permission.js'
import type { Hop } from './redirects.js'
import { type Grounds, RefusedError } from './refusal.js'
import { discard } from './response.js'
import { pause, retryAfterMs } from './waiting.js'

const MAX_ORIGINS = 10_000
const RULE_HEADER = 'x-robotgate-rule'
/** A gate's rule that cites a line or a page's own tag, and so says nothing of the site's other pages. */
const ABOUT_ONE_PAGE = /^(?:meta|header|json-ld):|\.(?:txt|json):\d+$/
const MIN_BACK_OFF_MS = 100

export type SendOptions = RequestInit & { signal: AbortSignal }

const ruleOf = ({ status, headers }: Response): string => headers.get(RULE_HEADER) ?? `status:${status}`

/** A gate can be set to refuse with 402 or 451. */
const isForbidden = ({ status, headers }: Response): boolean =>
  status === 403 || ((status === 402 || status === 451) && headers.has(RULE_HEADER))

/** Sends each origin one request at a time, no faster than it asks, and none once it has said no. */
export class Sender {
  private readonly lanes = new LRUCache<string, Lane>({ max: MAX_ORIGINS, memoMethod: () => new Lane() })

  constructor(private readonly settings: Settings) {}

  send(hop: Hop, { crawlDelay }: Permission, options: SendOptions): Promise<Response> {
    const { gapMs, retries } = this.settings
    const gap = crawlDelay && crawlDelay.ms > gapMs ? crawlDelay : { ms: gapMs, rule: 'gapMs' }
    const { url, ...request } = hop
    const lane = this.lanes.memo(url.origin)
    return lane.inTurn(options.signal, async () => {
      if (lane.stop && performance.now() < lane.stop.until)
        throw new RefusedError(url.href, lane.stop.grounds)
      for (let attempt = 0; ; attempt++) {
        await this.awaitGap(url, lane, gap, options.signal)
        const { fetch } = this.settings
        const response = await fetch(url.href, { ...options, ...request, redirect: 'manual' }).finally(() => {
          lane.lastAnswerAt = performance.now()
        })
        const grounds = this.forbidden(lane, response) ?? this.slowDown(lane, response, gap.ms)
        if (!grounds) return response
        discard(response)
        if (grounds.code === 'forbidden' || attempt >= retries || !isRead(hop.method))
          throw new RefusedError(url.href, grounds)
      }
    })
  }

  private async awaitGap(
    url: URL,
    { lastAnswerAt, hold }: Lane,
    gap: { ms: number; rule: string },
    signal: AbortSignal,
  ): Promise<void> {
    const paced = { until: lastAnswerAt + gap.ms, rule: gap.rule }
    const { until, rule } = hold && hold.until > paced.until ? hold : paced
    const left = (): number => Math.ceil(until - performance.now())
    if (left() > Math.max(this.settings.maxWaitMs, this.settings.gapMs)) {
      const detail = `it asks for a wait of ${Math.ceil(left() / 1000)} s`
      throw new RefusedError(url.href, { code: 'slow-down', rule, detail, retryAfterMs: left() })
    }
    // A timer may fire a little early.
    while (left() > 0) await pause(left(), signal)
  }

  private forbidden(lane: Lane, response: Response): Grounds | undefined {
    if (!isForbidden(response)) return undefined
    const detail = `the site answered ${response.status}`
    const grounds: Grounds = { code: 'forbidden', rule: ruleOf(response), detail }
    if (!ABOUT_ONE_PAGE.test(grounds.rule)) {
      const until = performance.now() + this.settings.refreshMs
      lane.stop = { until, grounds: { ...grounds, detail: `${detail} to ${response.url}` } }
    }
    return grounds
  }

  private slowDown(lane: Lane, response: Response, gapMs: number): Grounds | undefined {
    const { status, headers } = response
    lane.strikes = status === 429 || status === 503 ? lane.strikes + 1 : 0
    if (lane.strikes === 0) return undefined
    const doubled = Math.min(Math.max(gapMs, MIN_BACK_OFF_MS) * 2 ** lane.strikes, this.settings.maxWaitMs)
    const waitMs = retryAfterMs(headers) ?? doubled
    const rule = ruleOf(response)
    lane.hold = { until: lane.lastAnswerAt + waitMs, rule }
    return { code: 'slow-down', rule, detail: `the site answered ${status}`, retryAfterMs: waitMs }
  }
}
