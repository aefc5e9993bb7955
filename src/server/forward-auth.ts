import type { IncomingMessage } from 'node:http'
import type { Config } from '../config/schema.js'
import type { Decision, Reply, RequestFacts } from '../gate/decision.js'
import type { Gate } from '../gate/gate.js'
import { plainReply } from '../gate/replies.js'

/** The request that a front proxy is asking about, or the reply to a check that cannot be believed. */
export function checkedRequest(check: IncomingMessage, _target: string, _gate: Gate): RequestFacts | Reply {
  const { headers, socket } = check
  return {
    method: String(headers['x-forwarded-method']),
    target: String(headers['x-forwarded-uri']),
    headers: { ...headers, host: String(headers['x-forwarded-host']) },
    peer: socket.remoteAddress,
  }
}

/** What to tell the front proxy. */
export function answerFor(
  decision: Decision,
  _config: Config,
  _check: IncomingMessage,
  _target: string,
): Reply {
  return decision.reply ?? plainReply(200, Buffer.alloc(0))
}
