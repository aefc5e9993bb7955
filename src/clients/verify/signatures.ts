import { constants, verify } from 'node:crypto'
import type { Client } from '../client.js'
import type { ClientAddress } from '../client-address.js'
import type { Keys, SigningKey } from '../lists/key-list.js'
import { HOUR_MS, type List, MINUTE_MS } from '../lists/list.js'
import { CheckAllowance } from './check-allowance.js'
import type { Claim, Recheck } from './identity.js'
import { signatureBase } from './signature-base.js'
import { type OfferedSignature, offeredSignatures } from './signature-fields.js'

/** A key directory from the catalogue or the config, and the clients that name it. */
export interface Directory {
  readonly clients: Client[]
  /** Undefined when offline. */
  readonly keys: List<Keys> | undefined
}

type Fault =
  | 'malformed'
  | 'incomplete'
  | 'unknown-signer'
  | 'expired'
  | 'not-yet-valid'
  | 'too-long-lived'
  | 'key-unavailable'
  | 'test-key'
  | 'unchecked'
  | 'invalid'

export interface SignatureResult {
  /** Who it claims to be from. */
  readonly signers: readonly Client[]
  /** Undefined for a valid signature. */
  readonly fault: Fault | undefined
}

export interface SignatureRules {
  readonly maxLifetimeSeconds: number
  /** Thumbprints. */
  readonly refusedKeys: readonly string[]
}

export const SIGNATURE_RULES: SignatureRules = {
  maxLifetimeSeconds: 24 * 3600,
  // RFC 9421 prints the private halves of these two.
  refusedKeys: ['poqkLGiymh_W0uP6PZFw-dvez3QJT5SolqXBCW38r0U', 'oD0HwocPBSfpNy5W3bpJeyFGY_IQ_YpqxSjQ3Yd-CLA'],
}

const CLOCK_SKEW_SECONDS = 60
const UNKNOWN_KEY_RECHECK_MS = 5 * MINUTE_MS

const covers = ({ input }: OfferedSignature, ...names: string[]): boolean =>
  input[0].some(([name]) => names.includes(name as string))

function isSignedBy({ key, algorithm }: SigningKey, base: string, bytes: Uint8Array): boolean {
  const data = Buffer.from(base, 'latin1')
  return algorithm === 'ed25519'
    ? verify(null, data, key, bytes)
    : verify('sha512', data, { key, padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: 64 }, bytes)
}

/** Checks Web Bot Auth signatures, leaving the cryptography until all else is in order. */
export class Signatures {
  directories: ReadonlyMap<string, Directory> = new Map()
  private readonly allowance = new CheckAllowance()

  constructor(
    private readonly now: () => number,
    private readonly rules: SignatureRules,
  ) {}

  /** The first valid signature, else the first from a known signer, else the first. */
  check(claim: Claim, from: ClientAddress, recheck: Recheck): SignatureResult | undefined {
    let result: SignatureResult | undefined
    try {
      for (const signature of offeredSignatures(claim)) {
        const directory = this.directories.get(signature.directory ?? '')
        const key =
          this.faultInTerms(signature) ??
          (directory ? this.keyFor(signature, directory, recheck) : 'unknown-signer')
        const fault = typeof key === 'string' ? key : this.faultInProof(signature, key, claim, from)
        if (!fault || !result?.signers.length) result = { signers: directory?.clients ?? [], fault }
        if (!fault) break
      }
    } catch {
      return result ?? { signers: [], fault: 'malformed' }
    }
    return result
  }

  private faultInTerms(signature: OfferedSignature): Fault | undefined {
    const [created, expires, keyId] = ['created', 'expires', 'keyid'].map((name) =>
      signature.input[1].get(name),
    )
    if (typeof created !== 'number' || typeof expires !== 'number' || typeof keyId !== 'string')
      return 'incomplete'
    if (!covers(signature, 'signature-agent') || !covers(signature, '@authority', '@target-uri'))
      return 'incomplete'
    const now = this.now() / 1000
    if (created > now + CLOCK_SKEW_SECONDS) return 'not-yet-valid'
    if (expires < now - CLOCK_SKEW_SECONDS || expires < created) return 'expired'
    return expires - created > this.rules.maxLifetimeSeconds ? 'too-long-lived' : undefined
  }

  private keyFor({ input }: OfferedSignature, { keys }: Directory, recheck: Recheck): SigningKey | Fault {
    const key = keys?.contents?.byId.get(String(input[1].get('keyid')))
    const now = this.now() / 1000
    const inForce = key && key.notBefore <= now + CLOCK_SKEW_SECONDS && now <= key.notAfter
    // Keys roll, and one that has been withdrawn should not last the day.
    recheck(keys, inForce ? HOUR_MS : UNKNOWN_KEY_RECHECK_MS)
    if (!inForce) return 'key-unavailable'
    return this.rules.refusedKeys.includes(key.thumbprint) ? 'test-key' : key
  }

  private faultInProof(
    signature: OfferedSignature,
    key: SigningKey,
    claim: Claim,
    from: ClientAddress,
  ): Fault | undefined {
    if ((signature.input[1].get('alg') ?? key.algorithm) !== key.algorithm) return 'invalid'
    // TLS ends in front of the gate, which may not be told the scheme.
    for (const scheme of covers(signature, '@target-uri', '@scheme') ? ['https', 'http'] : ['https']) {
      const valid = this.allowance.spend(from, this.now(), () => {
        const base = signatureBase(claim, signature.input, scheme)
        return base !== undefined && isSignedBy(key, base, signature.bytes)
      })
      if (valid !== false) return valid ? undefined : 'unchecked'
    }
    return 'invalid'
  }
}
