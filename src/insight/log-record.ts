import { isUtf8 } from 'node:buffer'
import { isAi, isCrawler, type Kind } from '../config/kinds.js'
import type { Config } from '../config/schema.js'
import type { Action, Decision, Identity } from '../gate/decision.js'
import { foundIn, type SitePolicy } from '../policy/site-policy.js'
import type { Terms } from '../policy/usage/terms.js'
import { splitTarget } from '../robots/target.js'

/** Owners keep these lines, so a field never changes its meaning within a version. */
export const LOG_VERSION = 1

export interface DecisionRecord {
  type: 'decision'
  host: string
  method: string
  path: string
  address: string
  userAgent: string
  referrerHost: string | undefined
  kind: Kind
  name: string | undefined
  identity: Identity
  verifiedBy: string | undefined
  action: Action
  enforced: boolean
  rule: string | undefined
  reasons: readonly string[]
  suspect: true | undefined
  /** An unlisted crawler sent credentials, so `*` did not bind it. */
  authorized: true | undefined
  /** The limits that it was counted against. */
  pace: string | undefined
  terms: Terms | undefined
  policy: string | undefined
  status: number
  bytes: number
}

export interface PolicyRecord {
  type: 'policy'
  policy: string
  firstSeen: string
  /** Each file's text, by name. */
  files: Record<string, string>
  /** The exact bytes of any file that is not UTF-8. */
  base64?: Record<string, string>
}

const CREDENTIAL_KEY =
  /token|secret|passw|pwd|auth|credential|sig(?!n)|signature|session|sessid|jwt|nonce|ticket|hmac|otp|key(?!word)|e-?mail|^(?:code|sid|pass|state)$/i
/** Long and random-looking, a URL with a query of its own, or an e-mail address. */
const CREDENTIAL_VALUE = /^eyJ|[a-z0-9]{32}|[?@=]|%3[df]|%40/i
const MAX_BARE_KEY = 24
const MASK = '***'

function maskPair(pair: string, keepValues: boolean): string {
  const equals = pair.indexOf('=')
  // With no key, the text may itself be the secret, as in ?3f9a…
  if (equals === -1) return pair.length > MAX_BARE_KEY || (!keepValues && /\d/.test(pair)) ? MASK : pair
  const key = pair.slice(0, equals)
  if (!keepValues) return key
  return CREDENTIAL_KEY.test(key) || CREDENTIAL_VALUE.test(pair.slice(equals + 1)) ? `${key}=${MASK}` : pair
}

/** Only a crawler's query keeps its values. Anybody else's URL, an assistant's too, is some person's. */
export function loggedPath(target: string, kind: Kind): string {
  const [sent = ''] = splitTarget(target).rest.split('#', 1)
  const queryAt = sent.indexOf('?') + 1
  if (queryAt === 0) return sent
  const keepValues = isCrawler(kind) && kind !== 'ai-assistant'
  const pairs = sent.slice(queryAt).split('&')
  return sent.slice(0, queryAt) + pairs.map((pair) => maskPair(pair, keepValues)).join('&')
}

/** Crawlers and AI agents. What anybody else asks for is private. */
export const isBot = (kind: Kind): boolean => isCrawler(kind) || isAi(kind)

export function isLogged(level: Config['log']['decisions'], { action, client, suspect }: Decision): boolean {
  if (level === 'all' || level === 'none') return level === 'all'
  return action !== 'allow' || (level === 'bots' && (suspect || isBot(client.kind)))
}

/** Such as `10/1s burst 20`. */
export const paceOf = ({ budgets }: Decision): string | undefined =>
  budgets
    .map(({ limit: { rate, burst } }) => `${rate.count}/${rate.periodMs / 1000}s burst ${burst}`)
    .join(', ') || undefined

export function decisionRecord(decision: Decision, status: number, bytes: number): DecisionRecord {
  const { request, client } = decision
  const { referer, 'user-agent': userAgent = '' } = request.headers
  return {
    type: 'decision',
    host: decision.host,
    method: request.method,
    path: loggedPath(request.target, client.kind),
    address: decision.from.address.text,
    userAgent,
    referrerHost: referer && URL.canParse(referer) ? new URL(referer).hostname : undefined,
    kind: client.kind,
    name: client.name,
    identity: decision.identity,
    verifiedBy: decision.verifiedBy,
    action: decision.action,
    enforced: decision.enforced,
    rule: decision.rule,
    reasons: decision.reasons,
    suspect: decision.suspect || undefined,
    authorized: (client.kind === 'crawler' && !client.entry && !!request.headers.authorization) || undefined,
    pace: paceOf(decision),
    terms: decision.terms && Object.keys(decision.terms).length > 0 ? decision.terms : undefined,
    policy: decision.policy?.hash,
    status,
    bytes,
  }
}

export const textsOf = ({ files }: SitePolicy): Record<string, string> =>
  Object.fromEntries(foundIn(files).map(({ name, bytes }) => [name, bytes.toString()]))

export function policyRecord(policy: SitePolicy, firstSeen: number): PolicyRecord {
  const exact = foundIn(policy.files)
    .filter(({ bytes }) => !isUtf8(bytes))
    .map(({ name, bytes }) => [name, bytes.toString('base64')])
  return {
    type: 'policy',
    policy: policy.hash,
    firstSeen: new Date(firstSeen).toISOString(),
    files: textsOf(policy),
    ...(exact.length > 0 && { base64: Object.fromEntries(exact) }),
  }
}
