// Lines whose key is not read, or not by every crawler.
import { isUtf8 } from 'node:buffer'
import { nearest } from '../../config/keys.js'
import { fromBytes } from '../../robots/encoding.js'
import type { RobotsRecord } from '../../robots/records.js'
import type { Remark } from './finding.js'
import { quoted } from './words.js'

const DIRECTIVES = `User-agent Disallow Allow Sitemap Crawl-delay AI-Allow AI-Disallow AI-Attribution
  AI-License Content-Signal Content-Usage License`.split(/\s+/)
/** Read by one search engine or by none, and harmless. */
const HARMLESS = /^(?:host|visit-time|acap-.*|comment|robot-version)$/i
const DASHES = /[\u2010-\u2015\u2212]/g
const LOOKALIKE = /[\p{Cf}\p{Z}\u2010-\u2015\u2212\uff01-\uff5e]/u
const SECONDS_IN = { s: 1, m: 60, h: 3600, d: 86_400 }

const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Z}/gu, ' ')
    .replace(DASHES, '-')

/** `text` is the line without its comment. */
export function strayCharacter({ key, name, value }: RobotsRecord, text: string): Remark | undefined {
  if (key === 'license' || key === 'ai-license' || key === 'ai-attribution') return undefined
  if (!isUtf8(Buffer.from(`${name}:${value}`, 'latin1'))) {
    const message = 'This line is not UTF-8, so crawlers read other characters than you typed.'
    return { code: 'wrong-encoding', severity: 'warning', message, fix: 'Save the file as UTF-8.' }
  }
  // Inside a path such a character may be meant, and then only needs encoding.
  const characters = [...fromBytes(value)]
  const isPath = key?.endsWith('allow') || key === 'sitemap'
  const ends = [characters[0], characters.at(-1)?.replace(/[^\p{Cf}\p{Z}]/u, '')]
  const stray = [...fromBytes(name), ...(isPath ? ends : characters)].find(
    (character) => character && character !== ' ' && LOOKALIKE.test(character),
  )
  const meant = plain(text).trim()
  if (!stray || !DIRECTIVES.some((each) => meant.toLowerCase().startsWith(each.toLowerCase())))
    return undefined
  const point = `U+${stray.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`
  const what =
    plain(stray) === ' '
      ? 'a no-break or other special space'
      : plain(stray)
        ? `which only looks like ${plain(stray)}`
        : 'an invisible character'
  return {
    code: 'lookalike-character',
    message: `This line holds ${point}, ${what}, so crawlers do not read it as it looks.`,
    fix: `Type it again in a plain text editor: ${quoted(meant)}`,
  }
}

function requestRate(value: string): Remark {
  const [, pages, time, unit] = /^(\d+)\s*\/\s*(\d+)\s*([smhd])?/.exec(value.toLowerCase()) ?? []
  const seconds = (Number(time) * SECONDS_IN[(unit ?? 's') as keyof typeof SECONDS_IN]) / Number(pages)
  return {
    code: 'request-rate',
    message: 'No large crawler reads Request-rate, and robotgate does not enforce it.',
    fix: `Use Crawl-delay: ${Number.isFinite(seconds) ? Math.ceil(seconds) : '<seconds between requests>'}`,
  }
}

export function unknownDirective({ name, value }: RobotsRecord, text: string): Remark | undefined {
  const code = 'unknown-directive'
  const topic = name.toLowerCase()
  if (topic === 'clean-param' || !plain(text).trim()) return undefined
  if (topic === 'request-rate') return requestRate(value)
  if (/llms?[-_.]?txt/i.test(text) && /^llm/.test(topic)) {
    return {
      code: 'llms-txt-as-permission',
      severity: 'note',
      message: `No crawler reads ${quoted(name)}, and llms.txt is an index that permits and forbids nothing.`,
      fix: 'State what AI crawlers may do here, with User-agent groups or Content-Signal.',
    }
  }
  if (topic === 'noindex' || topic === 'nofollow') {
    const message = `Search engines do not read ${name} in robots.txt (Google stopped in 2019), so it has no effect.`
    return {
      code,
      topic,
      message,
      fix: `Put <meta name="robots" content="${topic}"> on the pages, and leave them crawlable.`,
    }
  }
  if (HARMLESS.test(name))
    return {
      code,
      severity: 'note',
      message: `Today's crawlers ignore ${quoted(name)}.`,
      fix: 'You can delete it.',
    }
  const meant = name.length < 30 && nearest(name, DIRECTIVES)
  const message = `${quoted(fromBytes(name))} is not a directive, so crawlers skip this line.`
  return meant
    ? { code, topic, message, fix: `Write ${quoted(`${meant}: ${fromBytes(value)}`.trim())}` }
    : { code, message, fix: 'Write it as "Directive: value", make it a comment with #, or delete it.' }
}

export function misspelledDirective({ key, name, value }: RobotsRecord, text: string): Remark | undefined {
  const hasColon = text.includes(':')
  if (hasColon && name.toLowerCase() === key) return undefined
  const proper = DIRECTIVES.find((each) => each.toLowerCase() === key)
  return {
    code: 'misspelled-directive',
    message: `Google and robotgate forgive ${hasColon ? quoted(fromBytes(name)) : 'the missing colon'}, but other crawlers skip this line.`,
    fix: `Write ${quoted(`${proper}: ${fromBytes(value)}`)}`,
  }
}
