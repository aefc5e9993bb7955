import type { z } from 'zod'
import { allKeys, type KeyPath, keyName, keysAt, nearest } from './keys.js'

/** A mistake in a config. */
export interface Problem {
  readonly path: KeyPath
  readonly message: string
  /** The key itself is wrong, rather than its value. */
  readonly inKey?: boolean
}

/** Wrong usage or config. Its message is ready to print, one mistake to a line. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError'

  constructor(readonly problems: readonly string[]) {
    super(problems.join('\n'))
  }
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of keys',
  record: 'a set of keys',
}

const shown = (value: unknown): string =>
  Array.isArray(value) ? 'a list' : typeof value === 'object' ? 'a set of keys' : JSON.stringify(value)

function unknownKey(path: KeyPath, key: string): Problem {
  const valid = keysAt(path)
  const elsewhere = allKeys()
    .filter((other) => other.at(-1) === key || keyName(other) === key)
    .map((other) =>
      other.length > 1
        ? `"${other.at(-1)}" under ${keyName(other.slice(0, -1))}`
        : `"${key}" at the top level`,
    )
  const near = nearest(key, valid)
  const guess = elsewhere.length > 0 ? elsewhere.join(' or ') : near && `"${near}"`
  const hint = guess ? `Did you mean ${guess}?` : `The keys here are ${valid.join(', ')}`
  return { path: [...path, key], message: `unknown key. ${hint}`, inKey: true }
}

const lacking = (input: null | undefined): string => (input === null ? 'has no value' : 'is required')

function explain(issue: z.core.$ZodIssue): string {
  const { input } = issue
  if (issue.code === 'invalid_value') {
    const values = issue.values.map(String)
    const near = typeof input === 'string' && nearest(input, values)
    const found = input == null ? lacking(input) : `${shown(input)} is not valid`
    return `${found}. ${near ? `Did you mean "${near}"?` : `Use one of ${values.join(', ')}`}`
  }
  if (issue.code === 'invalid_type') {
    if (input == null) return lacking(input)
    return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, not ${shown(input)}`
  }
  if (issue.code === 'too_small' && issue.origin === 'number') return `must be at least ${issue.minimum}`
  return issue.message
}

export function problemsOf(issues: readonly z.core.$ZodIssue[], base: KeyPath = []): Problem[] {
  return issues.flatMap((issue) => {
    const path = [...base, ...issue.path]
    if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => unknownKey(path, key))
    if (issue.code === 'invalid_key')
      return problemsOf(issue.issues, path).map((problem) => ({ ...problem, inKey: true }))
    // Each union lists its usual form first.
    if (issue.code === 'invalid_union') return problemsOf(issue.errors[0] ?? [], path)
    return { path, message: explain(issue) }
  })
}
