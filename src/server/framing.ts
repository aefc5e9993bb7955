// Where a message ends, and whether everybody who reads it would agree.
import type { IncomingMessage } from 'node:http'

/** Like `message.headers[name]`, which for a response would first build an object of every field. */
export function fieldOf({ rawHeaders }: IncomingMessage, lowerCaseName: string): string | undefined {
  let joined: string | undefined
  for (let at = 0; at < rawHeaders.length; at += 2) {
    const name = rawHeaders[at] as string
    if (name.length !== lowerCaseName.length || name.toLowerCase() !== lowerCaseName) continue
    joined = joined === undefined ? rawHeaders[at + 1] : `${joined}, ${rawHeaders[at + 1]}`
  }
  return joined
}

const codingOf = (message: IncomingMessage): string | undefined =>
  fieldOf(message, 'transfer-encoding')?.toLowerCase()

export const isChunked = (message: IncomingMessage): boolean => codingOf(message) === 'chunked'

export const hasBody = ({ headers }: IncomingMessage): boolean =>
  headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0

/** Older clients know neither chunks nor 1xx responses. */
export const speaksHttp11 = (request: IncomingMessage): boolean => request.httpVersion === '1.1'

export const namesWebSocket = ({ headers }: IncomingMessage): boolean =>
  headers.upgrade?.toLowerCase() === 'websocket'

/** Node's parser refuses most ambiguous requests. These are the ones that it hands over first, or accepts. */
export const isAmbiguous = (request: IncomingMessage): boolean =>
  codingOf(request) !== undefined && !(isChunked(request) && speaksHttp11(request))

/** Node undoes no transfer coding but chunked, and takes a 101 without Upgrade for a final response. */
export function isRelayable(response: IncomingMessage): boolean {
  const coding = codingOf(response) ?? 'identity'
  return (response.statusCode as number) >= 200 && (coding === 'identity' || coding === 'chunked')
}

export const isEncrypted = ({ socket }: IncomingMessage): boolean => 'encrypted' in socket
