// Node can sign but cannot write X.509, so this spells out the few DER records that a certificate needs.
import { generateKeyPairSync, sign } from 'node:crypto'
import { isIPv4 } from 'node:net'

function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)))
  const { length } = body
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255]
  return Buffer.concat([Buffer.from([tag, ...size]), body])
}

const sequence = (...parts) => der(0x30, ...parts)
const oid = (hex) => der(0x06, Buffer.from(hex, 'hex'))
const ECDSA_SHA256 = sequence(oid('2a8648ce3d040302'))
const COMMON_NAME = oid('550403')
const ALT_NAMES = oid('551d11')

/** A self-signed certificate for one DNS name or IPv4 address, and its key, as PEM. */
export function certificateFor(name) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  const subject = sequence(der(0x31, sequence(COMMON_NAME, der(0x0c, 'test origin'))))
  const altName = isIPv4(name) ? der(0x87, name.split('.').map(Number)) : der(0x82, name)
  const signed = sequence(
    der(0xa0, der(0x02, [2])),
    der(0x02, [1]),
    ECDSA_SHA256,
    subject,
    sequence(der(0x17, '200101000000Z'), der(0x18, '99991231235959Z')),
    subject,
    publicKey.export({ type: 'spki', format: 'der' }),
    der(0xa3, sequence(sequence(ALT_NAMES, der(0x04, sequence(altName))))),
  )
  const whole = sequence(signed, ECDSA_SHA256, der(0x03, [0], sign('sha256', signed, privateKey)))
  const lines = whole.toString('base64').replace(/.{1,64}/g, '$&\n')
  return {
    cert: `-----BEGIN CERTIFICATE-----\n${lines}-----END CERTIFICATE-----\n`,
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
  }
}
