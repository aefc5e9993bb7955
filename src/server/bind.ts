import { once } from 'node:events'
import { lstatSync, readFileSync, unlinkSync } from 'node:fs'
import { type AddressInfo, connect } from 'node:net'
import { createSecureContext, type SecureContextOptions } from 'node:tls'
import type { FastifyInstance } from 'fastify'
import { ConfigError } from '../config/problems.js'
import type { Config } from '../config/schema.js'

const PORT_REMEDIES: Record<string, string> = {
  EADDRINUSE: 'another program is using it. Choose another port with --listen',
  EACCES: 'ports below 1024 need privileges. Choose a higher one with --listen',
  EADDRNOTAVAIL: 'this machine does not have that address',
}
const NO_FOLDER =
  'its folder must exist and be writable by this user. Under systemd, RuntimeDirectory= makes one'
const SOCKET_REMEDIES: Record<string, string> = {
  EADDRINUSE: 'another program is listening there, or it is not a socket',
  EACCES: NO_FOLDER,
  ENOENT: NO_FOLDER,
  EROFS: NO_FOLDER,
}

/** A gate that was killed leaves its socket behind. */
export async function clearStaleSocket(listen: Config['listen']): Promise<void> {
  if (!('path' in listen)) return
  const probe = connect(listen.path)
  const refused = await once(probe, 'connect').then(
    () => false,
    ({ code }) => code === 'ECONNREFUSED',
  )
  probe.destroy()
  if (refused && lstatSync(listen.path).isSocket()) unlinkSync(listen.path)
}

/** Resolves to where it listens, as a URL. A failure names the address and the remedy. */
export async function bind(app: FastifyInstance, { listen, tls }: Config): Promise<string> {
  const isSocket = 'path' in listen
  try {
    // The folder's permissions decide who may connect.
    await app.listen({ ...listen, backlog: 4096, ...(isSocket && { readableAll: true, writableAll: true }) })
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException
    const where = isSocket ? `unix:${listen.path}` : `${listen.host}:${listen.port}`
    throw new ConfigError([
      `Cannot listen on ${where}: ${(isSocket ? SOCKET_REMEDIES : PORT_REMEDIES)[code] ?? message}.`,
    ])
  }
  if (isSocket) return `unix:${listen.path}`
  const { address, port } = app.server.address() as AddressInfo
  return `${tls ? 'https' : 'http'}://${address.includes(':') ? `[${address}]` : address}:${port}`
}

/** Checked first, so that a renewal caught half-written never replaces a good pair. */
export function readCertificate(tls: NonNullable<Config['tls']>): SecureContextOptions {
  try {
    const pair = { cert: readFileSync(tls.cert), key: readFileSync(tls.key) }
    if (pair.cert.length === 0 || pair.key.length === 0) throw new Error('a file is empty')
    createSecureContext(pair)
    return pair
  } catch (error) {
    throw new ConfigError([
      `tls: ${tls.cert} and ${tls.key} are not a PEM certificate and its key: ${(error as Error).message}`,
    ])
  }
}
