import { dirname } from 'node:path'
import { anchoredAt, isKeys, missingFiles } from './files.js'
import { type KeyPath, keyName } from './keys.js'
import { CONFIG_VARIABLE, type Override, readEnvironment } from './overrides.js'
import { ConfigError, type Problem, problemsOf } from './problems.js'
import { type Config, configSchema, type ProxyConfig } from './schema.js'
import { YamlFile } from './yaml-file.js'

export interface ConfigSources {
  readonly file?: string | undefined
  readonly env?: NodeJS.ProcessEnv
  readonly flags?: readonly Override[]
}

export interface Loaded<T extends Config> {
  readonly config: T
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

function check(written: unknown): { config: Config | undefined; problems: Problem[] } {
  const anchored = anchoredAt(process.cwd(), written)
  const { data, error } = configSchema.safeParse(anchored, { reportInput: true })
  return { config: data, problems: [...problemsOf(error?.issues ?? []), ...missingFiles(anchored)] }
}

const described = ({ path, message }: Problem): string => `${keyName(path) || 'the config'}: ${message}`

/** Settings given in code, with the same keys as the file. */
export function configFrom(options: unknown): Config {
  const { config, problems } = check(options)
  if (!config || problems.length > 0) throw new ConfigError(problems.map(described))
  return config
}

function load(sources: ConfigSources, needsOrigin: boolean): Loaded<Config> {
  const path = sources.file ?? (sources.env?.[CONFIG_VARIABLE] || undefined)
  const file = path === undefined ? undefined : new YamlFile(path)
  const environment = readEnvironment(sources.env ?? {})
  let written = file ? anchoredAt(dirname(file.path), file.value) : {}
  const overrides = isKeys(written) ? [...environment.overrides, ...(sources.flags ?? [])] : []
  for (const override of overrides) written = withValue(written, override.path, override.value)

  const { config, problems } = check(written)
  if (needsOrigin && isKeys(written) && written.origin === undefined) problems.push(NO_ORIGIN)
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
export const loadConfig = (sources: ConfigSources): Loaded<Config> => load(sources, false)

export const loadProxyConfig = (sources: ConfigSources): Loaded<ProxyConfig> =>
  load(sources, true) as Loaded<ProxyConfig>
