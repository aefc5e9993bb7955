// What the proxy answers when it cannot do its job. None of them names an address.
import { plainReply } from '../gate/replies.js'
import { LOOP_STATUS } from '../policy/http-source.js'

const CLOSE = { Connection: 'close' }

const failure = (status: number, text: string, headers?: Record<string, string>) =>
  plainReply(status, Buffer.from(`${text}\n`), headers)

export const AMBIGUOUS = failure(400, 'The only Transfer-Encoding accepted is chunked, in HTTP/1.1.', CLOSE)
export const REQUEST_TIMEOUT = failure(408, 'The request took too long to arrive.', CLOSE)
export const INTERNAL_ERROR = failure(500, 'The gate failed to handle this request.')
export const BAD_GATEWAY = failure(502, 'Bad gateway: the site is not answering.')
export const GATEWAY_TIMEOUT = failure(504, 'Gateway timeout: the site took too long to answer.')
export const LOOP = failure(LOOP_STATUS, "Loop detected: the gate's origin leads back to the gate.")
