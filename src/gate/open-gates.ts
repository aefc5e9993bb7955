// Options given in code, and the running gates that they describe.
import { isUrl } from '../config/endpoints.js'
import { isKeys } from '../config/files.js'
import { configFrom } from '../config/load.js'
import { ConfigError } from '../config/problems.js'
import type { Config } from '../config/schema.js'
import { siteName } from '../config/sites.js'
import { GateSet } from './gate-set.js'
import type { GateOptions, SiteOptions } from './options.js'

type Texts = Record<string, string>

const PROXY_KEYS = ['listen', 'tls', 'forwardAuth', 'mounts', 'workers', 'admin'] as const
const FILE_NAMES = ['robots.txt', 'ai.robots.txt']
/** No folder or URL is blank, has a line break or starts as a robots file does. */
const IS_TEXT = /[\r\n]|^\s*(?:$|#|user-agent\s*:|sitemap\s*:)/i

type None<Keys extends never> = Keys
/** This stops compiling when the schema gains a key that is neither an option nor the proxy's. */
export type Untyped = None<
  Exclude<keyof Config, keyof GateOptions | (typeof PROXY_KEYS)[number] | 'inProcess'>
>

function textsIn({ robots }: SiteOptions): Texts | undefined {
  if (typeof robots === 'string') return IS_TEXT.test(robots) ? { 'robots.txt': robots } : undefined
  return isKeys(robots) ? (robots as Texts) : undefined
}

const withoutTexts = (site: SiteOptions): SiteOptions =>
  textsIn(site) ? { ...site, robots: undefined } : site

function mistakesIn(site: SiteOptions, place: string): string[] {
  const { robots } = site
  const isFile = ([name, text]: [string, unknown]): boolean =>
    FILE_NAMES.includes(name) && typeof text === 'string'
  const mistakes = PROXY_KEYS.filter((key) => key in site).map(
    (key) => `${place}${key}: is only for the robotgate command, not for a gate inside an application`,
  )
  if (isKeys(robots) && (robots instanceof URL || !Object.entries(robots).every(isFile)))
    mistakes.push(`${place}robots: must be a string, or the text of "${FILE_NAMES.join('" and "')}" by name`)
  return mistakes
}

/** Throws a ConfigError that lists the mistakes in `options`. */
export function configInProcess(options: GateOptions = {}): Config {
  const sites = Object.entries(options.sites ?? {}).map(([name, site]) => ({ name, site: site ?? {} }))
  const mistakes = [
    ...mistakesIn(options, ''),
    ...sites.flatMap(({ name, site }) => mistakesIn(site, `sites.${name}.`)),
  ]
  if (mistakes.length > 0) throw new ConfigError(mistakes)
  const config = configFrom({
    ...withoutTexts(options),
    sites: Object.fromEntries(sites.map(({ name, site }) => [name, withoutTexts(site)])),
  })
  config.inProcess = { texts: textsIn(options) }
  for (const { name, site } of sites) {
    const own = config.sites[siteName(name)] as Config
    own.inProcess = { texts: textsIn(site.robots === undefined ? options : site) }
  }
  return config
}

export function openGates(config: Config): GateSet {
  const gates = new GateSet(config)
  gates.first.verifier.start()
  for (const gate of gates.byName.values()) {
    const { robots, inProcess } = gate.rulebook.config
    // A URL is left until the first request: it may be this application's, which is not listening yet.
    if (inProcess?.texts || (robots !== undefined && !isUrl(robots))) void gate.load()
  }
  return gates
}
