// Answers a front proxy's checks. docs/deployment.md gives the protocol, and docker/ has the other end.
import type { IncomingMessage } from 'node:http'
import type { Config } from '../config/schema.js'
import { addLabels, pairsOf } from '../gate/app-headers.js'
import type { Decision, Reply, RequestFacts } from '../gate/decision.js'
import type { Gate } from '../gate/gate.js'
import { plainReply } from '../gate/replies.js'
import { AI_ROBOTS_PATH, ROBOTS_PATH } from '../policy/paths.js'
import { readTarget } from '../robots/target.js'
import { PACKED_HEADER, packForNginx, stopNginx, unpack } from './nginx-reply.js'

type Front = NonNullable<Config['forwardAuth']>

/** A proxy that asks here knows how to deliver the robots files. Any other path leaves them to the origin. */
const CHECK_PATH = '/.robotgate/check'
/** Where it collects what the answer to a check could not carry. */
const REPLY_PATH = '/.robotgate/reply'
const FILE = 'file'
const EMPTY = Buffer.alloc(0)

interface Dialect {
  /** Each proxy passes the other proxies' headers on from the client, so only its own are read. */
  readonly method: string
  readonly target: string
  /** Every 2xx means "allow", so the gate's copy of a robots file needs another way to the client. */
  offer(file: Reply): Reply
}

const FORWARDED = { method: 'x-forwarded-method', target: 'x-forwarded-uri' }

const DIALECTS: Record<Front, Dialect> = {
  nginx: { method: 'x-original-method', target: 'x-original-uri', offer: () => stopNginx(FILE) },
  caddy: { ...FORWARDED, offer: (file) => file },
  // A status that nobody else uses, for the errors middleware to catch.
  traefik: { ...FORWARDED, offer: () => plainReply(460, EMPTY) },
}

const complaint = (status: number, rule: string, text: string): Reply =>
  plainReply(status, Buffer.from(`${text}\n`), { 'X-Robotgate-Rule': rule })

const UNTRUSTED = complaint(403, 'trustProxy', 'robotgate answers checks only from the peers in trustProxy.')
const NOTHING_TO_COLLECT = complaint(400, 'forwardAuth', 'There is no such reply to collect.')
const NO_COPY = plainReply(503, Buffer.from('This file cannot be read just now.\n'), { 'Retry-After': '60' })

const incomplete = (front: Front): Reply =>
  complaint(
    400,
    'forwardAuth',
    `This is not a check from ${front}, which needs the headers ${DIALECTS[front].method}, ${DIALECTS[front].target} and x-forwarded-host.`,
  )

const frontOf = ({ rulebook }: Gate): Front => rulebook.config.forwardAuth as Front
const isAt = (target: string, path: string): boolean => target.split('?', 1)[0] === path
/** A refusal, in a form that this front proxy passes on. */
export const carried = (reply: Reply, front: Front | undefined): Reply =>
  front === 'nginx' ? packForNginx(reply) : reply

/** The request that a front proxy is asking about, or the reply to one that needs no decision. */
export function checkedRequest(
  check: IncomingMessage,
  checkTarget: string,
  gate: Gate,
): RequestFacts | Reply {
  const front = frontOf(gate)
  const peer = check.socket.remoteAddress
  if (!gate.rulebook.addresses.trusts(peer)) return carried(UNTRUSTED, front)
  if (isAt(checkTarget, REPLY_PATH)) return collected(check, checkTarget, front)
  const { [DIALECTS[front].method]: method, [DIALECTS[front].target]: target } = check.headers
  const host = check.headers['x-forwarded-host']
  if (!method || !target || !host) return incomplete(front)
  const headers = { ...check.headers, host: String(host) }
  return { method: String(method), target: String(target), headers, peer }
}

/** The check has already been counted and logged, so asking again for a file is a rehearsal. */
function collected({ headers, socket }: IncomingMessage, at: string, front: Front): RequestFacts | Reply {
  const packed = front === 'nginx' ? String(headers[PACKED_HEADER]) : FILE
  if (packed !== FILE) return unpack(packed) ?? NOTHING_TO_COLLECT
  // Traefik's errors middleware can name the request only in the query.
  const asked = headers[DIALECTS[front].target]
  const named = front === 'traefik' ? new URLSearchParams(at.slice(REPLY_PATH.length)).get('url') : asked
  const { path } = readTarget(String(named))
  if (path !== ROBOTS_PATH && path !== AI_ROBOTS_PATH) return NOTHING_TO_COLLECT
  const host = String(headers['x-forwarded-host'] ?? '')
  return { method: 'GET', target: path, headers: { host }, peer: socket.remoteAddress, rehearsal: true }
}

/** Labels for the origin, and for the client what the gate would add to the origin's response. */
function allowance(decision: Decision, gate: Gate): Reply {
  const headers: Record<string, string> = { 'Cache-Control': 'no-store' }
  for (const [name, value] of pairsOf(addLabels([...gate.review(decision, { headers: {} })], decision))) {
    headers[name] = name in headers ? `${headers[name]}, ${value}` : value
  }
  return { status: 204, headers, body: EMPTY }
}

/** What to tell the front proxy. */
export function answerFor(decision: Decision, gate: Gate, checkTarget: string): Reply {
  const { reply } = decision
  const front = frontOf(gate)
  if (isAt(checkTarget, REPLY_PATH)) return reply ?? NO_COPY
  if (!reply) return allowance(decision, gate)
  if (reply.status >= 300) return carried(reply, front)
  return isAt(checkTarget, CHECK_PATH) ? DIALECTS[front].offer(reply) : allowance(decision, gate)
}
