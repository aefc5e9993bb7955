import type { z } from 'zod'
import { listen } from './endpoints.js'
import { BadValue, list, section, textAs } from './values.js'

/** Nothing limits guesses, so the token itself must be out of their reach. */
const MIN_TOKEN_LENGTH = 16

const token = textAs((text) => {
  if (text.length >= MIN_TOKEN_LENGTH && /^[\x21-\x7e]+$/.test(text)) return text
  throw new BadValue(
    `must be at least ${MIN_TOKEN_LENGTH} ASCII characters with no space, such as the output of "openssl rand -hex 16"`,
  )
})

const host = textAs((text) => {
  if (/^[\w-]+(?:\.[\w-]+)*$/.test(text)) return text.toLowerCase()
  throw new BadValue(`"${text}" is not a host name such as gate.internal, with no scheme or port`)
})

export const adminSection = section({
  listen: listen.optional().describe('Address and port. Unset, there is no admin listener.'),
  token: token.optional().describe('Asked of all but the health checks. Needed when listening off loopback.'),
  hosts: list(host).describe('Names by which it may be reached, besides localhost and IP addresses.'),
}).describe('The dashboard, /metrics, /healthz and /readyz.')

export type AdminSettings = z.output<typeof adminSection>
