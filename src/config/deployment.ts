// The keys that say where and how the gate runs.
import { availableParallelism } from 'node:os'
import { z } from 'zod'
import { origin } from './endpoints.js'
import { BadValue, list, oneOf, textAs, textOrNumber } from './values.js'

const MAX_WORKERS = 256

const prefix = textAs((text) => {
  if (/^\/[\w.~@/-]*$/.test(text)) return text.replace(/\/+$/, '')
  throw new BadValue(`"${text}" must be a plain path that starts with /, such as /api`)
})

const mount = z.strictObject({
  prefix: prefix.refine((path) => path !== '', 'cannot be /: that is what origin is for'),
  origin,
  rewritePrefix: prefix
    .optional()
    .describe('What the service sees in place of the prefix. Default: the prefix.'),
})

export type Mount = z.output<typeof mount>

const store = textAs((text) => {
  if (/^(?:redis|valkey)s?:\/\//.test(text) && URL.canParse(text)) return text.replace(/^valkey/, 'redis')
  // It may hold a password, so it is not repeated.
  throw new BadValue('must be a URL such as redis://localhost:6379 or rediss://:password@host:6380')
})

const workers = textAs((text) => {
  if (text === 'auto') return availableParallelism()
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_WORKERS) return Number(text)
  throw new BadValue(`"${text}" is not auto or a number from 1 to ${MAX_WORKERS}`)
}, textOrNumber)

export const deployment = {
  tls: z
    .strictObject({ cert: z.string().describe('PEM, with its chain.'), key: z.string() })
    .optional()
    .describe('Listen with TLS. The files are read again when they change.'),
  forwardAuth: oneOf(['nginx', 'caddy', 'traefik'])
    .optional()
    .describe("Answer this proxy's checks instead of relaying."),
  mounts: list(mount)
    .refine(
      (mounts) => new Set(mounts.map((each) => each.prefix)).size === mounts.length,
      'has a prefix twice',
    )
    .describe('Other services, each under a path prefix.'),
  workers: workers.prefault(1).describe('How many processes serve requests, or auto for one on each core.'),
  store: store.optional().describe('A Redis or Valkey server through which instances share their limits.'),
}
