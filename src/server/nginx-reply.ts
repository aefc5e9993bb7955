// auth_request passes on no body, and turns every refusal but 401 and 403 into 500. So a reply travels in
// the headers of a 403, and nginx's error page brings it back to be unpacked. Nothing is stored in between,
// so any worker or instance can do that.
import { z } from 'zod'
import { plainReply, type Reply } from '../gate/replies.js'

export const PACKED_HEADER = 'x-robotgate-reply'

const EMPTY = Buffer.alloc(0)
/** A challenge repeats its URL. Past nginx's 64 KB buffer the check would fail, and so let the request in. */
const MAX_PACKED = 56 * 1024
const ONE_LINE = /^[!-~][ -~]*[!-~]\n$/
/** Those of a plain reply, and its rule. */
const PLAIN_HEADER_COUNT = Object.keys(plainReply(403, EMPTY).headers).length + 1

const packed = z.tuple([z.int().min(300).max(599), z.record(z.string(), z.string()), z.string()])

export const stopNginx = (value: string): Reply => plainReply(403, EMPTY, { [PACKED_HEADER]: value })

const inline = (rule: string, text: string): Reply =>
  plainReply(403, EMPTY, { 'X-Robotgate-Rule': rule, 'X-Robotgate-Text': text })

export function packForNginx({ status, headers, body }: Reply): Reply {
  const text = body.toString('latin1')
  const rule = headers['X-Robotgate-Rule']
  // nginx can write the commonest refusal itself, which saves it the second request.
  if (status === 403 && rule && ONE_LINE.test(text) && Object.keys(headers).length === PLAIN_HEADER_COUNT)
    return inline(rule, text.trimEnd())
  const value = Buffer.from(JSON.stringify([status, headers, text])).toString('base64')
  return value.length > MAX_PACKED
    ? inline(rule ?? '', 'The address of this page is too long.')
    : stopNginx(value)
}

export function unpack(value: string): Reply | undefined {
  try {
    const [status, headers, text] = packed.parse(JSON.parse(Buffer.from(value, 'base64').toString()))
    const body = Buffer.from(text, 'latin1')
    return { status, headers: { ...headers, 'Content-Length': String(body.length) }, body }
  } catch {
    return undefined
  }
}
