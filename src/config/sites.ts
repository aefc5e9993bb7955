// `sites` holds, for each host, the keys in which it differs from the top level.
import { z } from 'zod'
import { isKeys } from './files.js'
import { limitInFull, limitsInFull } from './shorthands.js'

/** The other keys are of the process as a whole. */
const SITE_KEYS = [
  ...['origin', 'originTls', 'robots', 'refresh', 'mounts', 'mode', 'preset', 'signals', 'publish'],
  ...['block', 'allow', 'grants', 'limits', 'refusal', 'suspects', 'surge', 'challenge'],
]

const HOST = /^(?:\*\.)?[\w-]+(?:\.[\w-]+)*\.?$/

export const siteName = (written: string): string => written.toLowerCase().replace(/\.$/, '')

export function sitesSchema(settings: z.ZodObject) {
  const site = z.strictObject(Object.fromEntries(SITE_KEYS.map((key) => [key, settings.shape[key]])))
  const sites = z
    .record(
      z.string(),
      z.preprocess((value) => value ?? {}, site),
    )
    .superRefine((written, context) => {
      const names = Object.keys(written).map(siteName)
      for (const [index, [name, { block }]] of Object.entries(written).entries()) {
        const mistake = (message: string, ...path: string[]): void =>
          context.addIssue({ code: 'custom', path: [name, ...path], message })
        if (!HOST.test(name))
          mistake('is not a host such as docs.example.org or *.example.org, with no scheme or port')
        if (names.indexOf(siteName(name)) < index) mistake('names a host twice')
        if ((block as { lists: string[] }).lists.length > 0)
          mistake('is for all sites: set it at the top level', 'block', 'lists')
      }
    })
  return z
    .preprocess((value) => value ?? {}, sites)
    .prefault({})
    .describe(
      'By host, the keys in which a site differs from the top level. *.example.org covers subdomains.',
    )
}

/** Keys under a heading are inherited one by one. A list replaces the list above it. */
export function overlaid(defaults: unknown, own: unknown, name?: string): unknown {
  if (!isKeys(own) || defaults === undefined) return own ?? defaults
  // Only limits can be written short of a set of keys.
  const inFull = name === 'limits' ? limitsInFull(defaults) : limitInFull(defaults)
  if (!isKeys(inFull)) return own
  const keys = Object.keys({ ...inFull, ...own })
  return Object.fromEntries(keys.map((key) => [key, overlaid(inFull[key], own[key], key)]))
}
