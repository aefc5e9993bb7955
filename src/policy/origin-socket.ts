import { readFileSync } from 'node:fs'
import { connect, isIP, type OnReadOpts, type Socket } from 'node:net'
import {
  checkServerIdentity,
  connect as connectTls,
  createSecureContext,
  type PeerCertificate,
} from 'node:tls'
import type { Origin } from '../config/endpoints.js'
import type { Config } from '../config/schema.js'

export const MAX_HEADER_BYTES = 64 * 1024

export class OriginTimeout extends Error {}

export type Connect = (options?: { onread: OnReadOpts }) => Socket

type ConnectSettings = Pick<Config, 'timeouts'> & Partial<Pick<Config, 'originTls'>>

/** Opens connections to an origin. Its certificate is checked against its own name, never a visitor's Host. */
export function connectorFor({ address, secure }: Origin, { originTls, timeouts }: ConnectSettings): Connect {
  const name = originTls?.serverName ?? ('host' in address ? address.host : '')
  const tls = secure && {
    ...address,
    ...(isIP(name) ? {} : { servername: name }),
    // An address cannot be sent as SNI, and without SNI Node would check the host that it dialled.
    checkServerIdentity: (_host: string, certificate: PeerCertificate) =>
      checkServerIdentity(name, certificate),
    secureContext: createSecureContext(originTls?.ca ? { ca: readFileSync(originTls.ca) } : {}),
  }
  return (options) => {
    const socket = tls ? connectTls({ ...tls, ...options }) : connect({ ...address, ...options })
    const timer = setTimeout(
      () => socket.destroy(new OriginTimeout('no connection in time')),
      timeouts.connect,
    )
    const stopTimer = (): void => clearTimeout(timer)
    return socket
      .once(tls ? 'secureConnect' : 'connect', stopTimer)
      .once('close', stopTimer)
      .setNoDelay(true)
      .setKeepAlive(true, 60_000)
  }
}

const REASONS: Record<string, string> = {
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'connection closed without an answer',
  ENOTFOUND: 'name not found',
  ABORT_ERR: 'no answer in time',
}

/** Why a connection or a read failed, in words for the owner. */
export function reasonFor(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException
  return REASONS[code] ?? (message.trim() || code)
}
