import { readFileSync } from 'node:fs'
import { join } from 'node:path'

const folder = process.env.TEST_DATA_DIR ?? join(import.meta.dirname, '../../../shared/data')

export const dataPath = (...parts) => join(folder, ...parts)

export const readJsonLines = (name) =>
  readFileSync(dataPath(name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
