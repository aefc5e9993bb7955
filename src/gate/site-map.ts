import type { Config } from '../config/schema.js'
import { hostName } from './host.js'

/** The name of the site that the top level of a config describes. It takes the hosts that no other does. */
export const DEFAULT_SITE = ''

/** Each site's config by name. The top level is a site if it says where its files are, or if there is no other. */
export function siteConfigs(config: Config): Map<string, Config> {
  const named = Object.entries(config.sites)
  const { origin, robots, forwardAuth, inProcess } = config
  const needsNoOrigin = (forwardAuth || inProcess) && (robots ?? inProcess?.texts) !== undefined
  const isSite = named.length === 0 || origin !== undefined || needsNoOrigin
  return new Map(isSite ? [[DEFAULT_SITE, config], ...named] : named)
}

/** The site for a Host: by its name, else by the longest wildcard, else the default. */
export function siteFor<T>(sites: ReadonlyMap<string, T>, header: string | undefined): T | undefined {
  const fallback = sites.get(DEFAULT_SITE)
  const host = fallback && sites.size === 1 ? undefined : hostName(header ?? '')
  if (!host) return fallback
  let site = sites.get(host)
  for (let dot = host.indexOf('.'); !site && dot !== -1; dot = host.indexOf('.', dot + 1)) {
    site = sites.get(`*${host.slice(dot)}`)
  }
  return site ?? fallback
}
