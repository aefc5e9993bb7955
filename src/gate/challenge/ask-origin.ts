import { type OutgoingHttpHeaders, request } from 'node:http'
import type { Config } from '../../config/schema.js'
import { FETCH_HEADER, FETCH_MARK } from '../../policy/http-source.js'
import { connectorFor, MAX_HEADER_BYTES } from '../../policy/origin-socket.js'

/** Sends the origin a GET and resolves to the status of its answer. It follows no redirect. */
export type AskOrigin = (path: string, headers: OutgoingHttpHeaders, signal: AbortSignal) => Promise<number>

export function originAsker(config: Config): AskOrigin | undefined {
  if (!config.origin) return undefined
  const connect = connectorFor(config.origin, config)
  const createConnection = () => connect()
  return (path, given, signal) =>
    new Promise((resolve, reject) => {
      const headers = { ...given, [FETCH_HEADER]: FETCH_MARK }
      request({ createConnection, path, headers, signal, maxHeaderSize: MAX_HEADER_BYTES }, (response) => {
        resolve(response.statusCode ?? 0)
        response.destroy()
      })
        .on('error', reject)
        .end()
    })
}
