import { existsSync } from 'node:fs'
import { isUrl } from '../config/endpoints.js'
import { loadConfig } from '../config/load.js'
import { ConfigError } from '../config/problems.js'
import { Gate } from '../gate/gate.js'
import { siteConfigs, siteFor } from '../gate/site-map.js'
import { inert } from '../insight/terminal.js'
import type { Site } from '../policy/site.js'
import { NO_FILES, siteSource } from '../policy/sources.js'
import { configSources, type GlobalOptions } from './options.js'

/** A gate over the `<site>` of a command line, with that site's files read. With none, the config stands alone. */
export async function openSite(
  location: string | undefined,
  options: GlobalOptions,
): Promise<{ gate: Gate; site: Site }> {
  if (location !== undefined && !(isUrl(location) ? URL.canParse(location) : existsSync(location))) {
    throw new ConfigError([
      `${location} is not a file, a folder or a URL that starts with http:// or https://`,
    ])
  }
  const { config: whole } = loadConfig(configSources(options))
  const host =
    options.host ?? (location !== undefined && isUrl(location) ? new URL(location).host : undefined)
  const config = siteFor(siteConfigs(whole), host) ?? whole
  const gate = new Gate(
    { ...config, mode: 'enforce' },
    location === undefined ? NO_FILES : siteSource(location, config),
  )
  const site = (await gate.load()) as Site
  const { robots } = site.files
  if (robots.state === 'failed' && robots.status === undefined) {
    throw new ConfigError([`Cannot read the robots.txt of ${location}: ${inert(robots.reason)}`])
  }
  return { gate, site }
}
