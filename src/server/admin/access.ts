// Who may use the admin listener.
import { createHash, timingSafeEqual } from 'node:crypto'
import type { IncomingHttpHeaders } from 'node:http'
import { isIP } from 'node:net'
import { type Address, parseAddress } from '../../clients/address.js'
import { AddressSet } from '../../clients/address-set.js'
import type { AdminSettings } from '../../config/admin.js'
import { hostName } from '../../gate/host.js'
import { FETCH_HEADER } from '../../policy/http-source.js'

export interface Denial {
  readonly status: 401 | 403
  readonly message: string
}

export const NEEDS_TOKEN = 'Off loopback, only /healthz and /readyz are served until admin.token is set.'

const LOOPBACK = new AddressSet(['loopback'])

export const isLoopback = (ip: string): boolean => LOOPBACK.has(parseAddress(ip) as Address)

/** A page on another site can point its own name at this address, but cannot send one of these as its Host. */
function isOwnHost(header: string | undefined, hosts: readonly string[]): boolean {
  const name = hostName(header ?? '') ?? ''
  return name === 'localhost' || isIP(name.replace(/^\[|\]$/g, '')) !== 0 || hosts.includes(name)
}

/** A Bearer token, or the password that a browser asks for. */
function presentedToken(authorization = ''): string {
  const [, scheme = '', value = ''] = /^(bearer|basic) +(\S+)$/i.exec(authorization) ?? []
  return scheme.toLowerCase() === 'basic'
    ? Buffer.from(value, 'base64')
        .toString()
        .replace(/^[^:]*:/, '')
    : value
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest()

/** For every request. */
export function denialByRoute(headers: IncomingHttpHeaders, { hosts }: AdminSettings): Denial | undefined {
  // A gate adds these to all that it sends, so no origin or mount that points here can open it to the public.
  if (headers['x-robotgate-kind'] !== undefined || headers[FETCH_HEADER] !== undefined)
    return { status: 403, message: 'The admin listener cannot be reached through a gate.' }
  if (!isOwnHost(headers.host, hosts))
    return { status: 403, message: 'This Host is not allowed. Add its name to admin.hosts.' }
  return undefined
}

/** For all but the health checks. */
export function denialByToken(
  headers: IncomingHttpHeaders,
  { token }: AdminSettings,
  onLoopback: boolean,
): Denial | undefined {
  if (token === undefined) return onLoopback ? undefined : { status: 403, message: NEEDS_TOKEN }
  if (timingSafeEqual(digest(presentedToken(headers.authorization)), digest(token))) return undefined
  return {
    status: 401,
    message: 'Send admin.token as a Bearer token, or as the password with any user name.',
  }
}
