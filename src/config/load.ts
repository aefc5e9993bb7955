import { dirname } from 'node:path'
import { anchoredAt, isKeys, missingFiles } from './files.js'
import { type KeyPath, keyName } from './keys.js'
import { CONFIG_VARIABLE, type Override, readEnvironment } from './overrides.js'
import { ConfigError, type Problem, problemsOf } from './problems.js'
import { type Config, configSchema } from './schema.js'
import { overlaid, siteName } from './sites.js'
import { YamlFile } from './yaml-file.js'

export interface ConfigSources {
  readonly file?: string | undefined
  readonly env?: NodeJS.ProcessEnv
  readonly flags?: readonly Override[]
}

export interface Loaded {
  readonly config: Config
  readonly file: string | undefined
  readonly warnings: readonly string[]
}

const NO_ORIGIN: Problem = {
  path: ['origin'],
  message:
    'is required, as in "origin: http://localhost:3000". The command line or ROBOTGATE_ORIGIN can also give it',
}

function withValue(parent: unknown, [key, ...rest]: KeyPath, value: unknown): unknown {
  if (key === undefined) return value
  const keys = isKeys(parent) ? parent : {}
  return { ...keys, [key]: withValue(keys[key], rest, value) }
}

const overridden = (written: unknown, overrides: readonly Override[]): unknown =>
  overrides.reduce((keys, { path, value }) => withValue(keys, path, value), written)

/** Each site's keys over the top level's. A flag or variable beats both, unless it is the origin. */
function withSites(
  top: Omit<Config, 'sites'>,
  written: Record<string, unknown>,
  overrides: readonly Override[],
): Config {
  const sites = Object.entries(isKeys(written.sites) ? written.sites : {}).map(([name, own]) => {
    const merged = overridden(
      overlaid({ ...written, sites: undefined }, own),
      overrides.filter(({ path }) => path[0] !== 'origin'),
    )
    // The same list, by which the sites know that they can share a catalogue.
    return [siteName(name), { ...configSchema.parse(merged), agents: top.agents, sites: {} }]
  })
  return { ...top, sites: Object.fromEntries(sites) }
}

function check(
  written: unknown,
  overrides: readonly Override[] = [],
): { config: Config | undefined; problems: Problem[] } {
  const anchored = anchoredAt(process.cwd(), written)
  const { data, error } = configSchema.safeParse(anchored, { reportInput: true })
  const config = data && withSites(data, anchored as Record<string, unknown>, overrides)
  return { config, problems: [...problemsOf(error?.issues ?? []), ...missingFiles(anchored)] }
}

/** What a proxy needs and a verb does not. */
function proxyProblems(written: Record<string, unknown>): Problem[] {
  const hasSite = (keys: unknown): boolean =>
    isKeys(keys) &&
    (keys.origin !== undefined || (written.forwardAuth !== undefined && keys.robots !== undefined))
  const problems: Problem[] = []
  const sites = Object.entries(isKeys(written.sites) ? written.sites : {})
  if (!hasSite(written)) {
    if (sites.length === 0) problems.push(NO_ORIGIN)
    for (const [name, site] of sites) {
      if (!hasSite(site))
        problems.push({
          path: ['sites', name, 'origin'],
          message: 'is required, since the top level has none',
        })
    }
  }
  if (written.forwardAuth !== undefined && !(written.trustProxy as string | undefined)?.length) {
    problems.push({
      path: ['forwardAuth'],
      message: 'needs trustProxy to name the proxy that asks, as in trustProxy: [loopback]',
    })
  }
  return problems
}

const described = ({ path, message }: Problem): string => `${keyName(path) || 'the config'}: ${message}`

/** Settings given in code, with the same keys as the file. */
export function configFrom(options: unknown): Config {
  const { config, problems } = check(options)
  if (!config || problems.length > 0) throw new ConfigError(problems.map(described))
  return config
}

function load(sources: ConfigSources, forProxy: boolean): Loaded {
  const path = sources.file ?? (sources.env?.[CONFIG_VARIABLE] || undefined)
  const file = path === undefined ? undefined : new YamlFile(path)
  const environment = readEnvironment(sources.env ?? {})
  let written = file ? anchoredAt(dirname(file.path), file.value) : {}
  const overrides = isKeys(written) ? [...environment.overrides, ...(sources.flags ?? [])] : []
  written = overridden(written, overrides)

  const { config, problems } = check(written, overrides)
  if (forProxy && isKeys(written)) problems.push(...proxyProblems(written))
  const inFile = [...(file?.mistakes ?? [])]
  const outside: string[] = []
  for (const problem of problems) {
    const override = overrides.findLast((each) =>
      each.path.every((key, index) => problem.path[index] === key),
    )
    if (override) outside.push(`${override.source}: ${problem.message}`)
    else if (file)
      inFile.push({ offset: file.offsetOf(problem.path, problem.inKey), message: described(problem) })
    else outside.push(described(problem))
  }
  const mistakes = [...(file?.describe(inFile) ?? []), ...outside]
  if (!config || mistakes.length > 0) throw new ConfigError(mistakes)
  return { config, file: path, warnings: environment.warnings }
}

/** Flags beat variables, which beat the file. Throws a ConfigError that lists every mistake. */
export const loadConfig = (sources: ConfigSources): Loaded => load(sources, false)

export const loadProxyConfig = (sources: ConfigSources): Loaded => load(sources, true)
