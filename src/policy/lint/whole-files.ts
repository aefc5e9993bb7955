// Faults of a file as a whole: how it is served, how it is saved, how long it is.
import { readLines, readRecords } from '../../robots/records.js'
import { MAX_PUBLISHED_BYTES } from '../publish/robots-txt.js'
import { type FoundFile, isUnreachable, type MissingFile, type SiteFile } from '../site-file.js'
import { foundIn, type SiteFiles, type SitePolicy } from '../site-policy.js'
import type { Located, Remark } from './finding.js'
import { quoted } from './words.js'

/** A line in llms.txt that tries to permit or forbid. */
const PERMISSION_KEY = /^(?:(?:ai|llm)[- ])?(?:no[- ]?)?(?:train|training)$/i

export const isUtf16 = ({ bytes }: FoundFile): boolean => bytes.includes(0)

function missingRobots(file: MissingFile, files: SiteFiles): Remark | undefined {
  if (file.state === 'failed') {
    const effect = isUnreachable(file)
      ? 'Crawlers take that to mean "stay out", search engines included.'
      : 'Crawlers take that to mean that there are no rules.'
    const fix = 'Answer 200 with the file, to every client and without a login, or 404 if there is none.'
    return { code: 'wrong-status', message: `The request for it ends in ${file.reason}. ${effect}`, fix }
  }
  if (file.reason.includes('HTML')) {
    return {
      code: 'wrong-type',
      message: 'This is an HTML page, not a robots.txt. Crawlers find no rules in it and may fetch anything.',
      fix: 'Serve a plain text file at /robots.txt, ahead of any catch-all route or bot check.',
    }
  }
  if (file.status === 200 || foundIn(files).length > 0) return undefined
  return {
    code: 'no-robots-txt',
    message: 'There is no robots.txt, so every crawler may fetch everything.',
    fix: 'If that is not what you want, start from: robotgate generate --preset no-training',
  }
}

function* foundFile(file: FoundFile, isRobots: boolean): Iterable<Located> {
  const { name, bytes, contentType } = file
  if (bytes.length === 0) {
    const message = 'The file is empty, so it refuses nothing.'
    yield {
      file: name,
      line: 0,
      code: 'empty-file',
      message,
      fix: 'If it should hold rules, check the step that writes it.',
    }
  }
  if (isUtf16(file)) {
    const message = 'The file is UTF-16 or is not text at all, so crawlers read none of it.'
    yield { file: name, line: 0, code: 'wrong-encoding', message, fix: 'Save it as UTF-8.' }
  }
  if (isRobots && contentType !== undefined && !/^\s*text\/plain/i.test(contentType)) {
    const message = `It is served as ${quoted(contentType)}. RFC 9309 requires text/plain, and a crawler may ignore anything else.`
    yield {
      file: name,
      line: 0,
      code: 'wrong-type',
      message,
      fix: 'Send Content-Type: text/plain; charset=utf-8',
    }
  }
  if (isRobots ? bytes.length > MAX_PUBLISHED_BYTES : file.truncated) {
    yield {
      file: name,
      line: readLines(isRobots ? bytes.subarray(0, MAX_PUBLISHED_BYTES) : bytes).length,
      code: 'too-large',
      message: `${isRobots ? 'Crawlers may stop reading at 500 KiB, as Google does' : 'Only 2 MiB are read'}, so the rules from this line on are lost.`,
      fix: 'Replace lists of single URLs with folders or * patterns, and put the rules that matter most first.',
    }
  }
}

export function* checkWholeFiles(files: SiteFiles): Iterable<Located> {
  const { robots, ai } = files
  const missing = robots.state !== 'found' && missingRobots(robots, files)
  if (missing) yield { ...missing, file: robots.name, line: 0 }
  if (ai.state === 'failed' && isUnreachable(ai) && !isUnreachable(robots)) {
    const message = `The request for it ends in ${ai.reason}, so any rules in it are not read.`
    const fix = 'Answer 200 with the file, or 404 if there is none.'
    yield { file: ai.name, line: 0, code: 'wrong-status', severity: 'note', message, fix }
  }
  for (const file of foundIn(files)) yield* foundFile(file, file === robots)
}

export function* checkTdmRep({ tdmRep, files }: SitePolicy): Iterable<Located> {
  if (!tdmRep || (files.tdmRep.state === 'found' && isUtf16(files.tdmRep))) return
  const { problem, entries } = tdmRep.parsed
  const fix = 'Write a list such as [{ "location": "/", "tdm-reservation": 1 }]'
  const common = { file: tdmRep.name, code: 'unreadable-tdmrep', fix } as const
  if (problem) yield { ...common, line: 0, message: `It cannot be read, so it reserves nothing: ${problem}` }
  else if (entries.length === 0)
    yield {
      ...common,
      line: 0,
      severity: 'warning',
      message: 'No entry has a "location", so it reserves nothing.',
    }
  for (const { pattern, reserved, line } of entries) {
    const fault =
      (reserved === undefined && 'has no "tdm-reservation" of 1 or 0') ||
      (!/^[/*]/.test(pattern) && 'has a "location" that does not start with /')
    if (fault) yield { ...common, line, topic: fault, message: `This entry ${fault}, so it says nothing.` }
  }
}

export function* checkLlmsTxt(file: SiteFile): Iterable<Located> {
  if (file.state !== 'found') return
  let inCodeSample = false
  const lines = readLines(file.bytes).map((line) => {
    if (/^\s*```/.test(line)) inCodeSample = !inCodeSample
    return inCodeSample ? '' : line
  })
  for (const { key, name, line } of readRecords(lines)) {
    const isRule = key === name.toLowerCase() && /allow$|user-agent|^content-/.test(key)
    if (!isRule && !PERMISSION_KEY.test(name)) continue
    yield {
      file: file.name,
      line,
      code: 'llms-txt-as-permission',
      message: `llms.txt is an index of your pages for models. It permits and forbids nothing, so its ${name} lines have no effect.`,
      fix: 'Move the rules to robots.txt.',
    }
  }
}
