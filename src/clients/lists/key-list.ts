import { createHash, createPublicKey, type JsonWebKey, type KeyObject } from 'node:crypto'
import type { ListFormat } from './list.js'

export interface SigningKey {
  readonly key: KeyObject
  readonly algorithm: 'ed25519' | 'rsa-pss-sha512'
  readonly thumbprint: string
  /** Unix seconds. */
  readonly notBefore: number
  readonly notAfter: number
}

export interface Keys {
  readonly size: number
  /** By thumbprint, and by `kid`, which Google's directory makes something else. */
  readonly byId: ReadonlyMap<string, SigningKey>
}

const MAX_KEYS = 64
const WELL_KNOWN_PATH = '/.well-known/http-message-signatures-directory'

/** Where a Signature-Agent's keys are. Signers send a bare origin to mean its well-known path. */
export function directoryUrl(agent: string): string | undefined {
  if (!URL.canParse(agent)) return undefined
  const { origin, pathname } = new URL(agent)
  return origin + (pathname === '/' ? WELL_KNOWN_PATH : pathname)
}

/** RFC 7638. */
export function thumbprintOf({ crv, e, kty, n, x }: JsonWebKey): string {
  const members = kty === 'RSA' ? { e, kty, n } : { crv, kty, x }
  return createHash('sha256').update(JSON.stringify(members)).digest('base64url')
}

/** Some directories give milliseconds. */
const seconds = (time: unknown): number | undefined =>
  typeof time === 'number' ? (time > 1e11 ? time / 1000 : time) : undefined

function algorithmOf({
  asymmetricKeyType,
  asymmetricKeyDetails,
}: KeyObject): SigningKey['algorithm'] | undefined {
  if (asymmetricKeyType === 'ed25519') return 'ed25519'
  const { modulusLength = 0, publicExponent = 0n } = asymmetricKeyDetails ?? {}
  // A smaller key can be broken, and a larger one is slow to check.
  return modulusLength >= 2048 && modulusLength <= 4096 && publicExponent <= 65537n
    ? 'rsa-pss-sha512'
    : undefined
}

/** RFC 7517 has a reader skip the keys that it cannot use. */
function readKey(jwk: JsonWebKey): SigningKey | undefined {
  try {
    const key = createPublicKey({ key: jwk, format: 'jwk' })
    const algorithm = algorithmOf(key)
    // A key published with its private half is anybody's.
    if (!algorithm || jwk.d || jwk.use === 'enc') return undefined
    const thumbprint = thumbprintOf(key.export({ format: 'jwk' }))
    return {
      key,
      algorithm,
      thumbprint,
      notBefore: seconds(jwk.nbf) ?? 0,
      notAfter: seconds(jwk.exp) ?? Infinity,
    }
  } catch {
    return undefined
  }
}

/** A Web Bot Auth key directory. */
export const KEY_LIST: ListFormat<Keys> = {
  name: 'keys',
  maxBytes: 128 * 1024,
  redirect: 'error',
  read(text) {
    const jwks = JSON.parse(text)?.keys
    if (!Array.isArray(jwks)) throw new Error('not a JSON Web Key Set')
    if (jwks.length > MAX_KEYS) throw new Error(`more than ${MAX_KEYS} keys`)
    const byId = new Map<string, SigningKey>()
    for (const jwk of jwks) {
      const key = readKey(jwk)
      if (key) byId.set(jwk.kid ?? key.thumbprint, key).set(key.thumbprint, key)
    }
    return { size: new Set(byId.values()).size, byId }
  },
}
