import { toBytes } from './encoding.js'

export const MAX_FILE_BYTES = 2 * 1024 * 1024

/** Keys are known by how they start, with the misspellings that Google accepts. */
const SPELLINGS = {
  'user-agent': ['user-agent', 'useragent', 'user agent'],
  disallow: ['disallow', 'dissallow', 'dissalow', 'disalow', 'diasllow', 'disallaw'],
  allow: ['allow'],
  sitemap: ['sitemap', 'site-map'],
  'crawl-delay': ['crawl-delay'],
  'ai-allow': ['ai-allow'],
  'ai-disallow': ['ai-disallow'],
  'ai-attribution': ['ai-attribution'],
  'ai-license': ['ai-license'],
  'content-signal': ['content-signal'],
  'content-usage': ['content-usage'],
  license: ['license'],
} as const

export type Key = keyof typeof SPELLINGS

/** One line that is neither blank nor a comment. Its strings hold bytes, one to a character. */
export interface RobotsRecord {
  readonly line: number
  /** Undefined for a line that means nothing to us. */
  readonly key: Key | undefined
  /** The key as written, or the whole line if it has no value. */
  readonly name: string
  readonly value: string
}

const KEYS = new Map<string, Key>(
  Object.entries(SPELLINGS).flatMap(([key, spellings]) =>
    spellings.map((each) => [each, key as Key] as const),
  ),
)
const KEY_PREFIX = new RegExp(`^(?:${[...KEYS.keys()].join('|')})`, 'i')
const BYTE_ORDER_MARK = /^\xef(?:\xbb\xbf?)?/
const TWO_WORDS = /^([^ \t]+)[ \t]+([^ \t]+)$/

const isSpace = (code: number): boolean => code === 32 || (code >= 9 && code <= 13)

// String.trim would take the byte A0 off the end of a UTF-8 character.
function trim(bytes: string, from: number, to: number): string {
  let start = from
  let end = to
  while (start < end && isSpace(bytes.charCodeAt(start))) start++
  while (end > start && isSpace(bytes.charCodeAt(end - 1))) end--
  return bytes.slice(start, end)
}

/** A run of lines has one key, so the last is remembered. */
let last: { name: string; key: Key | undefined } = { name: '', key: undefined }

function keyOf(name: string): Key | undefined {
  if (name !== last.name) last = { name, key: KEYS.get(KEY_PREFIX.exec(name)?.[0].toLowerCase() ?? '') }
  return last.key
}

function readRecord(content: string, line: number): RobotsRecord {
  const colon = content.indexOf(':')
  if (colon !== -1) {
    const name = trim(content, 0, colon)
    return { line, key: keyOf(name), name, value: trim(content, colon + 1, content.length) }
  }
  const [, name, value = ''] = TWO_WORDS.exec(content) ?? []
  return { line, key: name === undefined ? undefined : keyOf(name), name: name ?? content, value }
}

/** The file's lines, up to the last whole one within the size limit. */
export function readLines(file: string | Uint8Array): string[] {
  const bytes =
    typeof file === 'string'
      ? toBytes(file)
      : Buffer.from(file.buffer, file.byteOffset, file.length).toString('latin1', 0, MAX_FILE_BYTES + 1)
  const text = bytes.slice(0, MAX_FILE_BYTES).replace(BYTE_ORDER_MARK, '')
  const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n')
  // Half a rule would cover more than its author wrote.
  if (bytes.length > MAX_FILE_BYTES) lines.pop()
  return lines
}

export function readRecords(lines: readonly string[]): RobotsRecord[] {
  const records: RobotsRecord[] = []
  for (let index = 0; index < lines.length; index++) {
    const text = lines[index] as string
    const comment = text.indexOf('#')
    const content = trim(text, 0, comment === -1 ? text.length : comment)
    if (content) records.push(readRecord(content, index + 1))
  }
  return records
}
