import { isDeepStrictEqual } from 'node:util'
import type { Classifier } from '../clients/classify.js'
import { nearest } from '../config/keys.js'
import type { Config } from '../config/schema.js'

function nearMisses({ block, allow, limits }: Config, classifier: Classifier): string[] {
  const known = classifier.clients().flatMap(({ name }) => name ?? [])
  const named = {
    'block.agents': block.agents,
    'allow.agents': allow.agents,
    'limits.agents': Object.keys(limits.agents),
  }
  return Object.entries(named).flatMap(([key, agents]) =>
    agents.flatMap((agent) => {
      const near = typeof agent === 'string' && !classifier.named(agent) && nearest(agent, known)
      return near
        ? `${key}: "${agent}" is not in the catalogue, so it matches only that exact name. Did you mean ${near}?`
        : []
    }),
  )
}

/** Settings that are valid but probably not what was meant. */
export function configNotes(config: Config, classifier: Classifier): string[] {
  const inherited = nearMisses(config, classifier)
  const ofSites = Object.entries(config.sites).flatMap(([name, site]) =>
    nearMisses(site, classifier).flatMap((note) => (inherited.includes(note) ? [] : `sites.${name}.${note}`)),
  )
  const notes = [...inherited, ...ofSites]
  if (config.clientHeader && config.trustProxy.length === 0) {
    notes.push('clientHeader has no effect until trustProxy names the proxies that send it.')
  }
  return notes
}

export function keysThatNeedRestart(before: Config, after: Config): string[] {
  const fixed = ({ listen, workers, store, tls, admin }: Config) => ({
    listen,
    workers,
    store,
    tls: tls !== undefined,
    'admin.listen': admin.listen,
  })
  const [was, is] = [fixed(before), fixed(after)]
  return Object.keys(was).filter(
    (key) => !isDeepStrictEqual(was[key as keyof typeof was], is[key as keyof typeof is]),
  )
}
