import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { isUrl } from './endpoints.js'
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

type Keys = Record<PropertyKey, unknown>

/** Keys that name a file. A relative one in the config file starts from that file's folder. */
const FILE_KEYS: readonly { path: string[]; mustExist: (file: string) => string }[] = [
  { path: ['robots'], mustExist: (file) => file },
  { path: ['originTls', 'ca'], mustExist: (file) => file },
  { path: ['log', 'file'], mustExist: dirname },
]

const NO_ORIGIN: Problem = {
  path: ['origin'],
  message:
    'is required, as in "origin: http://localhost:3000". The command line or ROBOTGATE_ORIGIN can also give it',
}

const isKeys = (value: unknown): value is Keys =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

const valueAt = (value: unknown, path: KeyPath): unknown =>
  path.reduce((parent, key) => (isKeys(parent) ? parent[key] : undefined), value)

function withValue(parent: unknown, [key, ...rest]: KeyPath, value: unknown): unknown {
  if (key === undefined) return value
  const keys = isKeys(parent) ? parent : {}
  return { ...keys, [key]: withValue(keys[key], rest, value) }
}

function fileAt(written: unknown, path: KeyPath): string | undefined {
  const value = valueAt(written, path)
  return typeof value === 'string' && !isUrl(value) ? value : undefined
}

function anchorFiles(file: YamlFile): unknown {
  return FILE_KEYS.reduce((written, { path }) => {
    const name = fileAt(written, path)
    return name === undefined ? written : withValue(written, path, resolve(dirname(file.path), name))
  }, file.value)
}

function check(written: unknown): { config: Config | undefined; problems: Problem[] } {
  const { data, error } = configSchema.safeParse(written, { reportInput: true })
  const missingFiles = FILE_KEYS.flatMap(({ path, mustExist }) => {
    const name = fileAt(written, path)
    return name === undefined || existsSync(mustExist(name))
      ? []
      : { path, message: `${mustExist(name)} does not exist` }
  })
  return { config: data, problems: [...problemsOf(error?.issues ?? []), ...missingFiles] }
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
  let written = file ? anchorFiles(file) : {}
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
