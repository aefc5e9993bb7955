import { generateKeyPairSync } from 'node:crypto'
import { signatureHeaders } from 'web-bot-auth'
import { signerFromJWK } from 'web-bot-auth/crypto'
import { startListServer } from './list-server.js'

export const DIRECTORY_PATH = '/.well-known/http-message-signatures-directory'

export function newKey() {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519')
  return { privateKey, jwk: publicKey.export({ format: 'jwk' }) }
}

export const keySet = (...keys) => JSON.stringify({ keys })

/**
 * A bot with a key directory on loopback. `agent` is its `signatureAgent`, and `sign(url)` gives the headers
 * of a request that the web-bot-auth package signed.
 */
export async function startSigner() {
  const ownKey = newKey()
  const directory = await startListServer(keySet(ownKey.jwk), DIRECTORY_PATH)
  async function sign(url, options = {}) {
    const {
      key = ownKey,
      header = `"${directory.origin}"`,
      created = Date.now(),
      lifetimeMs = 3_600_000,
    } = options
    const headers = { 'signature-agent': header }
    const signed = await signatureHeaders(
      new Request(url, { headers }),
      await signerFromJWK(key.privateKey.export({ format: 'jwk' })),
      { created: new Date(created), expires: new Date(created + lifetimeMs), components: options.components },
    )
    return { ...headers, signature: signed.Signature, 'signature-input': signed['Signature-Input'] }
  }
  return { agent: directory.origin, directory, key: ownKey, sign }
}
