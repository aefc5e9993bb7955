import { createHash, randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'

export interface Copy {
  readonly text: string
  readonly fetchedAt: number
}

/** Fetched lists on disk. Only a cache: whatever fails here is as if nothing had been stored. */
export class ListCache {
  constructor(private readonly folder: string) {}

  read(source: string): Copy | undefined {
    try {
      const { text, fetchedAt } = JSON.parse(readFileSync(this.fileFor(source), 'utf8'))
      return typeof text === 'string' && Number.isFinite(fetchedAt) ? { text, fetchedAt } : undefined
    } catch {
      return undefined
    }
  }

  /** By renaming, so that another process never reads half a file. */
  async write(source: string, copy: Copy): Promise<void> {
    const draft = join(this.folder, `${randomUUID()}.tmp`)
    try {
      await mkdir(this.folder, { recursive: true, mode: 0o700 })
      await writeFile(draft, JSON.stringify({ source, ...copy }))
      await rename(draft, this.fileFor(source))
    } catch {
      await rm(draft, { force: true }).catch(() => {})
    }
  }

  private fileFor(source: string): string {
    return join(this.folder, `${createHash('sha256').update(source).digest('hex').slice(0, 32)}.json`)
  }
}
