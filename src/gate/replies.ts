import { isAi, type Kind } from '../config/kinds.js'
import type { Config } from '../config/schema.js'
import type { Overdraft } from '../limits/pacer.js'

/** A response that the gate writes itself. */
export interface Reply {
  readonly status: number
  readonly headers: Readonly<Record<string, string>>
  readonly body: Buffer
}

const AI_REFUSAL = Buffer.from('Access denied by AI crawler policy. See /ai.robots.txt\n')
const REFUSAL = Buffer.from('Access denied by crawler policy. See /robots.txt\n')
const TOO_FAST = Buffer.from('Too many requests. Wait as long as Retry-After says. See /robots.txt\n')
const NO_ROBOTS = Buffer.from('The crawling rules in /robots.txt cannot be read just now. Try again later.\n')
const POLICY_RETRY_SECONDS = '86400'
const UNAVAILABLE_RETRY_SECONDS = '60'

/** No cache may keep what the gate writes, or one crawler's refusal would be served to people. */
export function plainReply(status: number, body: Buffer, more?: Record<string, string>): Reply {
  const headers = {
    'Content-Type': 'text/plain; charset=utf-8',
    'Content-Length': String(body.length),
    'Cache-Control': 'no-store',
    ...more,
  }
  return { status, headers, body }
}

export const BAD_HOST = plainReply(
  400,
  Buffer.from('The Host header is invalid or contradicts the target.\n'),
  {
    'X-Robotgate-Rule': 'host',
  },
)

export const UNKNOWN_SITE = plainReply(421, Buffer.from('No site is set up here for that host.\n'))

export function refusal({ status, message }: Config['refusal'], kind: Kind, rule: string): Reply {
  const body = message === undefined ? (isAi(kind) ? AI_REFUSAL : REFUSAL) : Buffer.from(message)
  return plainReply(status, body, {
    'X-Robotgate-Rule': rule,
    ...(status === 429 && { 'Retry-After': POLICY_RETRY_SECONDS }),
  })
}

export function tooFast({ limit, waitMs }: Overdraft): Reply {
  const { count, periodMs } = limit.rate
  const wait = Math.ceil(waitMs / 1000)
  // The fields take whole numbers, so a rate of one in 2.5 s goes out as one in 3 s.
  const quota = Math.max(1, Math.floor(count * Math.max(1, 1000 / periodMs)))
  const window = Math.ceil((quota * periodMs) / count / 1000)
  return plainReply(429, TOO_FAST, {
    'X-Robotgate-Rule': limit.rule,
    'Retry-After': String(wait),
    'RateLimit-Policy': `"${limit.name}";q=${quota};w=${window}`,
    // Drafts up to -11 call these r and t; later ones, a and w.
    RateLimit: `"${limit.name}";r=0;t=${wait};a=0;w=${wait}`,
  })
}

export const rulesUnavailable = (rule: string): Reply =>
  plainReply(503, NO_ROBOTS, { 'X-Robotgate-Rule': rule, 'Retry-After': UNAVAILABLE_RETRY_SECONDS })

export const policyFile = (body: Buffer, cacheControl = 'public, max-age=86400'): Reply =>
  plainReply(200, body, { 'Cache-Control': cacheControl })
