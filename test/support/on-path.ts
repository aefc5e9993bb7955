import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

export function onPath(...names) {
  const found = process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path))
  if (!found) throw new Error(`This test needs ${names.join(' or ')} on PATH.`)
  return found
}
