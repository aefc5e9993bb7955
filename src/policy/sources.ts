import { isUrl, type Origin, originOf } from '../config/endpoints.js'
import { ConfigError } from '../config/problems.js'
import type { Config } from '../config/schema.js'
import { diskSource } from './disk-source.js'
import { httpSource } from './http-source.js'
import { connectorFor } from './origin-socket.js'
import { ROBOTS_PATH } from './paths.js'
import { standsFor } from './site-policy.js'
import { NO_BODY, type Source } from './source.js'

function originSource(origin: Origin, config: Config): Source {
  const connect = connectorFor(origin, config)
  return httpSource({
    perHost: true,
    urlOf: (path, { scheme, host }) => new URL(`${scheme}://${host}${path}`),
    serverFor: () => connect,
  })
}

/** `follow`: go wherever a redirect leads, as a crawler would, instead of asking the same server again. */
function urlSource(location: string, { timeouts }: Config, follow: boolean): Source {
  const given = new URL(location)
  // As on disk, a file under a name of its own stands for robots.txt.
  const isRobots = given.pathname.endsWith('.txt') && standsFor(given.pathname) === ROBOTS_PATH
  const folder = new URL(location)
  folder.pathname = folder.pathname.replace(/\/(?:[^/]*\.txt)?$|$/, '/')
  return httpSource({
    perHost: false,
    urlOf: (path) => (isRobots && path === ROBOTS_PATH ? given : new URL(`.${path}`, folder)),
    serverFor: (url) => connectorFor(originOf(follow ? url : folder), { timeouts }),
  })
}

const textSource = (texts: Readonly<Record<string, string>>): Source => ({
  perHost: false,
  async fetch(path) {
    const text = texts[path.slice(1)]
    return text === undefined ? { status: 404, body: NO_BODY } : { status: 200, body: Buffer.from(text) }
  },
})

/** One site for all hosts, with no files. */
export const NO_FILES = textSource({})

/** Where a gate with this config reads the site's files. */
export function sourceFor(config: Config): Source {
  const { robots, origin, inProcess } = config
  if (inProcess?.texts) return textSource(inProcess.texts)
  if (robots !== undefined) return isUrl(robots) ? urlSource(robots, config, false) : diskSource(robots)
  if (origin) return originSource(origin, config)
  throw new ConfigError(['set origin or robots, to say where the robots files are'])
}

/** The files of a `<site>` on the command line: a URL, a folder or a robots.txt file. */
export const siteSource = (site: string, config: Config): Source =>
  isUrl(site)
    ? urlSource(new URL(site).pathname.endsWith('.txt') ? site : new URL(site).origin, config, true)
    : diskSource(site)
