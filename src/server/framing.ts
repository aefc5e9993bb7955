// Where a message ends, and whether everybody who reads it would agree.
import type { IncomingMessage } from 'node:http'
import { fieldOf } from './fields.js'

const codingOf = (message: IncomingMessage): string | undefined =>
  fieldOf(message, 'transfer-encoding')?.toLowerCase()

export const isChunked = (message: IncomingMessage): boolean => codingOf(message) === 'chunked'

export const hasBody = ({ headers }: IncomingMessage): boolean =>
  headers['transfer-encoding'] !== undefined || Number(headers['content-length'] ?? 0) > 0

/** Older clients know neither chunks nor 1xx responses. */
export const speaksHttp11 = (request: IncomingMessage): boolean => request.httpVersion === '1.1'

export const namesWebSocket = ({ headers }: IncomingMessage): boolean =>
  headers.upgrade?.toLowerCase() === 'websocket'

/** Node's parser refuses most ambiguous requests. These are the ones that it hands over first, or accepts. */
export const isAmbiguous = (request: IncomingMessage): boolean =>
  request.headers['transfer-encoding'] !== undefined && !(isChunked(request) && speaksHttp11(request))

/** Node undoes no transfer coding but chunked, and takes a 101 without Upgrade for a final response. */
export function isRelayable(response: IncomingMessage): boolean {
  const coding = codingOf(response) ?? 'identity'
  return (response.statusCode as number) >= 200 && (coding === 'identity' || coding === 'chunked')
}

export const isEncrypted = ({ socket }: IncomingMessage): boolean => 'encrypted' in socket
