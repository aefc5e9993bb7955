import { distance } from 'fastest-levenshtein'
import { type JsonSchema, jsonSchema } from './schema.js'

export type KeyPath = readonly PropertyKey[]

const mainForm = (schema: JsonSchema): JsonSchema => schema.anyOf?.[0] ?? schema

/** The keys that may stand under `path`. */
export function keysAt(path: KeyPath): string[] {
  let schema = jsonSchema()
  for (const key of path) {
    const { properties, items, additionalProperties } = schema
    const anyKey = typeof additionalProperties === 'object' ? additionalProperties : undefined
    schema = mainForm(properties?.[String(key)] ?? items ?? anyKey ?? {})
  }
  return Object.keys(schema.properties ?? {})
}

/** The path of every key outside a list, headings included. */
export function allKeys(schema = jsonSchema(), path: string[] = []): string[][] {
  return Object.entries(mainForm(schema).properties ?? {}).flatMap(([key, child]) => [
    [...path, key],
    ...allKeys(child, [...path, key]),
  ])
}

export const keyName = (path: KeyPath): string =>
  path
    .map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index ? '.' : ''}${String(key)}`))
    .join('')

const letters = (word: string): string => word.toLowerCase().replace(/[^a-z0-9]/g, '')

const sorted = (word: string): string => [...word].sort().join('')

/** The candidate that `word` is most likely a slip for, if any is close. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = letters(word)
  const gaps = candidates.map(letters).map((each) => {
    const overlaps =
      Math.min(each.length, typed.length) >= 4 && (each.startsWith(typed) || typed.startsWith(each))
    const gap = distance(typed, each)
    // Two swapped letters are one slip, though they count as two edits.
    if (gap === 2 && sorted(typed) === sorted(each)) return 1
    return overlaps ? Math.min(gap, 2) : gap
  })
  const best = Math.min(...gaps)
  return best <= Math.max(2, typed.length / 3) ? candidates[gaps.indexOf(best)] : undefined
}
