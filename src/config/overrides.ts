import { allKeys, nearest } from './keys.js'

/** One setting from a flag or a variable. */
export interface Override {
  readonly path: readonly string[]
  readonly value: unknown
  /** The flag's or variable's name, for messages. */
  readonly source: string
}

const PREFIX = 'ROBOTGATE_'
export const CONFIG_VARIABLE = `${PREFIX}CONFIG`
/** Kubernetes sets these itself for a Service named robotgate. */
const SERVICE_LINK = /_(?:PORT|SERVICE)(?:_|$)/

const variableFor = (path: readonly string[]): string =>
  PREFIX +
  path
    .join('_')
    .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
    .toUpperCase()

/** `ROBOTGATE_LOG_FILE` sets `log.file`. A variable that is blank counts as unset. */
export function readEnvironment(env: NodeJS.ProcessEnv): { overrides: Override[]; warnings: string[] } {
  const overrides: Override[] = []
  const warnings: string[] = []
  const names = Object.keys(env).filter(
    (name) => name.startsWith(PREFIX) && name !== CONFIG_VARIABLE && env[name],
  )
  const paths = new Map(names.length > 0 ? allKeys().map((path) => [variableFor(path), path]) : [])
  for (const name of names.sort()) {
    const path = paths.get(name)
    if (path) overrides.push({ path, value: env[name], source: name })
    else if (!SERVICE_LINK.test(name)) {
      const suffixes = [...paths.keys()].map((each) => each.slice(PREFIX.length))
      const near = nearest(name.slice(PREFIX.length), suffixes)
      warnings.push(
        `${name} is not a setting and is ignored.${near ? ` Did you mean ${PREFIX}${near}?` : ''}`,
      )
    }
  }
  return { overrides, warnings }
}
