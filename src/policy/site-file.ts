import { basename } from 'node:path'
import { MAX_FILE_BYTES, readLines, readRecords } from '../robots/records.js'
import { reasonFor } from './origin-socket.js'
import { withoutBlock } from './publish/block.js'
import type { FileAnswer, SiteAddress, Source } from './source.js'

export interface FoundFile {
  readonly state: 'found'
  /** As rules cite it, such as `robots.txt`. */
  readonly name: string
  readonly bytes: Buffer
  /** The file goes on past the size limit. */
  readonly truncated: boolean
  readonly cacheControl: string | undefined
  readonly contentType: string | undefined
}

export interface MissingFile {
  /** `absent`: the site has none. `failed`: we could not tell. */
  readonly state: 'absent' | 'failed'
  readonly name: string
  readonly reason: string
  /** Undefined when no answer came. */
  readonly status: number | undefined
}

export type SiteFile = FoundFile | MissingFile

const SNIFFED_BYTES = 1024
const HTML_DOCUMENT = /<(?:!doctype\s+html|html[\s>])/i

/** By RFC 9309, a crawler that gets this answer for robots.txt must stay out. */
export const isUnreachable = (file: SiteFile): boolean =>
  file.state === 'failed' && (file.status === undefined || file.status === 429 || file.status >= 500)

// The type alone does not tell: frameworks send real robots files as text/html.
function isPage({ body, contentType }: FileAnswer): boolean {
  const start = body.toString('latin1', 0, SNIFFED_BYTES)
  const startsWithTag = /^[\s\xef\xbb\xbf]*</.test(start)
  if (startsWithTag && HTML_DOCUMENT.test(start)) return true
  if (!startsWithTag && !/html/i.test(contentType ?? '')) return false
  return !readRecords(readLines(body)).some(({ key }) => key) && !/^\s*[[#]/.test(start)
}

function interpret(name: string, answer: FileAnswer, keepsBlock: boolean): SiteFile {
  const { status, body, cacheControl, contentType } = answer
  if (status === 404 || status === 410) return { state: 'absent', name, status, reason: 'not found' }
  if (status < 200 || status > 299) return { state: 'failed', name, status, reason: `status ${status}` }
  if (isPage(answer)) return { state: 'absent', name, status, reason: 'an HTML page in its place' }
  const bytes = keepsBlock ? body : withoutBlock(body)
  if (bytes.length === 0 && body.length > 0)
    return { state: 'absent', name, status, reason: 'only what a gate wrote' }
  return {
    state: 'found',
    name,
    bytes,
    truncated: body.length > MAX_FILE_BYTES,
    cacheControl,
    contentType,
  }
}

export async function fetchFile(source: Source, path: string, site: SiteAddress): Promise<SiteFile> {
  const name = basename(path)
  try {
    return interpret(name, await source.fetch(path, site), source.keepsBlock ?? false)
  } catch (error) {
    return { state: 'failed', name, status: undefined, reason: reasonFor(error) }
  }
}
