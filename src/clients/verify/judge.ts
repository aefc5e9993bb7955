import type { Client } from '../client.js'
import type { ClientAddress } from '../client-address.js'
import type { Identification } from './identity.js'
import type { OperatorChecks, RangeAnswer } from './operator-checks.js'
import type { DnsAnswer } from './reverse-dns.js'
import type { SignatureResult } from './signatures.js'

/** What the checks answered. Undefined: not offered, or not asked. */
export interface Evidence {
  signature?: SignatureResult | undefined
  range?: RangeAnswer | undefined
  dns?: DnsAnswer | 'pending' | 'offline' | undefined
}

const signsFor = (signer: Client, client: Client): boolean =>
  signer === client || (signer.operator !== undefined && signer.operator === client.operator)

/** The client that a valid signature stands for. The config's entries come first, and win. */
export function signedClient(client: Client, { signers }: SignatureResult): Client {
  const isOwn = !client.entry?.controlToken && signers.some((signer) => signsFor(signer, client))
  return isOwn ? client : (signers[0] ?? client)
}

/** For a client that nothing verified: an impostor if every check said no and nothing leaves a doubt. */
export function judgeUnproven(
  client: Client,
  from: ClientAddress,
  checks: OperatorChecks | undefined,
  { signature, range, dns }: Evidence,
): Identification {
  const reasons: string[] = []
  if (signature) reasons.push(`signature-${signature.fault}`)
  if (range) reasons.push(`range-${range}`)
  if (dns) reasons.push(`dns-${dns}`)
  if (!checks)
    return reasons.length > 0
      ? { client, identity: 'unverified', reasons }
      : { client, identity: 'unverified' }

  const excuse = (from.shared && 'shared-address') || (from.relayed && 'relayed') || checks.excuse
  if (excuse) reasons.push(excuse)
  // Its operator's signature may have failed for our clock or a missing key.
  const maySign =
    signature?.fault !== 'invalid' && signature?.signers.some((signer) => signsFor(signer, client))
  const allSaidNo = [range, dns].every((answer) => answer === undefined || answer === 'miss')
  return { client, identity: allSaidNo && !excuse && !maySign ? 'impostor' : 'unverified', reasons }
}
