import { MAX_FILE_BYTES } from '../robots/records.js'

/** Whose files to fetch. */
export interface SiteAddress {
  readonly host: string
  readonly scheme: 'http' | 'https'
}

export interface FileAnswer {
  readonly status: number
  readonly contentType?: string | undefined
  readonly cacheControl?: string | undefined
  readonly body: Buffer
}

/** Where a site's policy files come from. */
export interface Source {
  /** Each host has files of its own. */
  readonly perHost: boolean
  /** A gate's marked block counts as rules, as it does for a crawler. */
  readonly keepsBlock?: boolean
  /** Rejects when no answer came. */
  fetch(path: string, site: SiteAddress): Promise<FileAnswer>
}

export const NO_BODY = Buffer.alloc(0)

/** Reads one byte past the size limit, which shows that there was more. */
export async function readCapped(chunks: AsyncIterable<Buffer>): Promise<Buffer> {
  const kept: Buffer[] = []
  let size = 0
  for await (const chunk of chunks) {
    kept.push(chunk)
    size += chunk.length
    if (size > MAX_FILE_BYTES) break
  }
  return Buffer.concat(kept, Math.min(size, MAX_FILE_BYTES + 1))
}
