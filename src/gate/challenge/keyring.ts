import { randomBytes, randomUUID } from 'node:crypto'
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { stateDirOf } from '../../config/files.js'
import type { Config } from '../../config/schema.js'

const KEY_FILE = 'pass.key'
const KEY_BYTES = 32

const newKey = (): string => randomBytes(KEY_BYTES).toString('hex')

/** A link appears whole or not at all, so processes that start together all end up with the winner's key. */
function create(file: string): void {
  mkdirSync(dirname(file), { recursive: true })
  const draft = `${file}.${randomUUID()}`
  try {
    writeFileSync(draft, newKey(), { mode: 0o600 })
    linkSync(draft, file)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
  } finally {
    rmSync(draft, { force: true })
  }
}

function readOrCreate(file: string): string {
  if (!existsSync(file)) create(file)
  const key = readFileSync(file, 'utf8').trim()
  if (key.length < KEY_BYTES) throw new Error('it is too short to be a key')
  return key
}

/** The key that signs passes. It outlasts a reload even where it cannot be stored. */
export class Keyring {
  private readonly byFile = new Map<string, string>()

  constructor(private readonly warn: (message: string) => void) {}

  keyFor(config: Config): string {
    if (config.secret !== undefined) return config.secret
    const file = join(stateDirOf(config), KEY_FILE)
    const key = this.byFile.get(file) ?? this.load(file)
    this.byFile.set(file, key)
    return key
  }

  private load(file: string): string {
    try {
      return readOrCreate(file)
    } catch (error) {
      this.warn(
        `Cannot use ${file} (${(error as Error).message}), so passes are good for this process only. Set secret, or a stateDir that can be written.`,
      )
      return newKey()
    }
  }
}
