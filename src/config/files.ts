// The keys that name files: where a relative name starts from, and whether the file is there.
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { isRangeFile } from './agent.js'
import { isUrl } from './endpoints.js'
import type { KeyPath } from './keys.js'
import type { Problem } from './problems.js'
import type { Config } from './schema.js'
import { splitList } from './values.js'

interface FileKey {
  /** `*` stands for each item of a list. */
  readonly path: readonly string[]
  readonly isFile?: (text: string) => boolean
  /** What must exist for it. Default: the file. */
  readonly needs?: (file: string) => string | undefined
}

const EACH_KEY = '{}'

const FILE_KEYS: readonly FileKey[] = [
  ...[[], ['sites', EACH_KEY]].flatMap((site) => [
    // Left blank it would be the config's own folder, and the site would seem to have no rules.
    { path: [...site, 'robots'], isFile: (text: string) => text !== '' && !isUrl(text) },
    { path: [...site, 'originTls', 'ca'] },
  ]),
  { path: ['tls', 'cert'] },
  { path: ['tls', 'key'] },
  { path: ['block', 'lists', '*'] },
  { path: ['agents', '*', 'ranges', '*'], isFile: isRangeFile },
  { path: ['log', 'file'], needs: dirname },
  { path: ['stateDir'], needs: () => undefined },
]

export const isKeys = (value: unknown): value is Record<PropertyKey, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

type Rewrite = (text: string, path: KeyPath) => string

function rewritten(
  value: unknown,
  [key, ...rest]: readonly string[],
  rewrite: Rewrite,
  path: KeyPath = [],
): unknown {
  if (key === undefined) return typeof value === 'string' ? rewrite(value.trim(), path) : value
  if (key === EACH_KEY) {
    const entries =
      isKeys(value) &&
      Object.entries(value).map(([name, item]) => [name, rewritten(item, rest, rewrite, [...path, name])])
    return entries ? Object.fromEntries(entries) : value
  }
  if (key === '*') {
    const items = typeof value === 'string' ? splitList(value) : value
    return Array.isArray(items)
      ? items.map((item, index) => rewritten(item, rest, rewrite, [...path, index]))
      : value
  }
  return isKeys(value) && key in value
    ? { ...value, [key]: rewritten(value[key], rest, rewrite, [...path, key]) }
    : value
}

function eachFile(written: unknown, rewrite: (file: string, path: KeyPath, key: FileKey) => string): unknown {
  return FILE_KEYS.reduce((value, key) => {
    const { isFile = (text: string) => !isUrl(text) } = key
    return rewritten(value, key.path, (text, path) => (isFile(text) ? rewrite(text, path, key) : text))
  }, written)
}

/** The settings with every file's name made absolute. */
export const anchoredAt = (folder: string, written: unknown): unknown =>
  eachFile(written, (file) => resolve(folder, file))

export function missingFiles(written: unknown): Problem[] {
  const problems: Problem[] = []
  eachFile(written, (file, path, { needs }) => {
    const needed = needs ? needs(file) : file
    if (needed !== undefined && !existsSync(needed))
      problems.push({ path, message: `${needed} does not exist` })
    return file
  })
  return problems
}

export const stateDirOf = ({ stateDir }: Config): string =>
  stateDir ?? join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'robotgate')
