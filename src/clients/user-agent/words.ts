import { LEXICON } from './lexicon.js'

/** One word of a User-Agent. Versions, URLs and e-mail addresses are not words. */
export interface Word {
  /** Lower-cased. */
  readonly text: string
  /** From the lexicon. */
  readonly traits: number
  /** Offset in the User-Agent. */
  readonly start: number
  /** Words with only spaces between them share a phrase, such as `Sogou web spider`. Counted from 0. */
  readonly phrase: number
  readonly beginsPhrase: boolean
  /** Which outermost brackets it is in, counted from 1. Outside them, 0. */
  readonly comment: number
  /** It follows a slash, like the second word of `FBMF/CUBOT`. */
  readonly isValue: boolean
  hasVersion: boolean
}

export interface UserAgent {
  readonly text: string
  readonly words: readonly Word[]
  /** Of all its words together. */
  readonly traits: number
  /** Its URLs and e-mail addresses, lower-cased. Browsers give none. */
  readonly contacts: readonly string[]
}

const LETTER = 0
const SPACE = 1
const BREAK = 2
const OPEN = 3
const CLOSE = 4
const SLASH = 5
const COLON = 6
const AT = 7

const classes = new Uint8Array(0x10000).fill(BREAK, 0, 32)
for (const [characters, type] of [
  [' \t+\xa0', SPACE],
  [';,"|=<>\\\x7f', BREAK],
  ['([{', OPEN],
  [')]}', CLOSE],
  ['/', SLASH],
  [':', COLON],
  ['@', AT],
] as const) {
  for (const character of characters) classes[character.charCodeAt(0)] = type
}

const classAt = (text: string, index: number): number => classes[text.charCodeAt(index)] as number

const LOWER_V = 118
const LOWER_W = 119

const isDigit = (code: number): boolean => code >= 48 && code <= 57
const isAlphanumeric = (code: number): boolean => (code >= 97 && code <= 122) || isDigit(code)

const VERSION = /\d+(?:\.|(?![\w-]))/y
const URL_REST = /[^\s;,()[\]<>"]*/y
const MAIL_DOMAIN = /@[a-z][a-z\d-]{0,62}\.[a-z]/y
const HOST_AND_PATH = /[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){0,4}\.[a-z]{2,12}\/(?!v?\d)/y

function matchesAt(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index
  return pattern.test(text)
}

function isVersion(text: string, start: number): boolean {
  const digit = text.charCodeAt(start) === LOWER_V ? start + 1 : start
  return isDigit(text.charCodeAt(digit)) && matchesAt(VERSION, text, digit)
}

/** Whether the run of letters from `start` to `end` begins a URL or an e-mail address. */
function beginsContact(text: string, start: number, end: number): boolean {
  if (text.charCodeAt(start) === LOWER_W && text.startsWith('www.', start)) return true
  if (end === text.length) return false
  const next = classAt(text, end)
  if (next === COLON) return text.startsWith('//', end + 1) || text.startsWith('mailto:', start)
  if (next === AT) return matchesAt(MAIL_DOMAIN, text, end)
  return next === SLASH && !isDigit(text.charCodeAt(end + 1)) && matchesAt(HOST_AND_PATH, text, start)
}

/** U+0130 alone grows when lower-cased, which would shift every later offset. */
function lowerCase(text: string): string {
  const lower = text.toLowerCase()
  return lower.length === text.length ? lower : text.replaceAll('\u0130', 'i').toLowerCase()
}

/** Splits a User-Agent in one pass. Real ones follow no grammar, so nothing is an error. */
export function readUserAgent(text: string): UserAgent {
  const lower = lowerCase(text)
  const words: Word[] = []
  const contacts: string[] = []
  let open: Word | undefined
  let traits = 0
  let phrase = -1
  let comments = 0
  let depth = 0
  let afterSlash = -1

  for (let at = 0; at < lower.length; ) {
    const type = classAt(lower, at)
    if (type !== LETTER) {
      if (type === OPEN && depth++ === 0) comments++
      else if (type === CLOSE && depth > 0) depth--
      else if (type === SLASH && open) open.hasVersion = true
      if (type !== SPACE) open = undefined
      at++
      if (type === SLASH) afterSlash = at
      continue
    }

    const isValue = at === afterSlash
    let start = at++
    while (at < lower.length && classAt(lower, at) === LETTER) at++
    if (isValue && isDigit(lower.charCodeAt(start))) continue

    let end = at
    while (start < end && !isAlphanumeric(lower.charCodeAt(start))) start++
    while (start < end && !isAlphanumeric(lower.charCodeAt(end - 1))) end--

    if (start === end) {
      open = undefined
    } else if (beginsContact(lower, start, at)) {
      matchesAt(URL_REST, lower, at)
      at = URL_REST.lastIndex
      contacts.push(lower.slice(start, at))
      open = undefined
    } else if (isVersion(lower, start)) {
      if (open) open.hasVersion = true
      open = undefined
    } else {
      if (!open) phrase++
      const term = LEXICON.get(lower, start, end)
      const word: Word = {
        text: term?.text ?? lower.slice(start, end),
        traits: term?.traits ?? 0,
        start,
        phrase,
        beginsPhrase: !open,
        comment: depth > 0 ? comments : 0,
        isValue,
        hasVersion: false,
      }
      words.push(word)
      traits |= word.traits
      open = isValue ? undefined : word
    }
  }
  return { text, words, traits, contacts }
}

export const has = ({ traits }: Word | UserAgent, anyOf: number): boolean => (traits & anyOf) !== 0

/** The word as the client spelt it. */
export const spelling = ({ text }: UserAgent, word: Word): string =>
  text.slice(word.start, word.start + word.text.length)

/** `TelegramBot (like TwitterBot)` is not Twitterbot. */
export function isComparison(words: readonly Word[], index: number): boolean {
  if (words[index]?.beginsPhrase !== false) return false
  const before = (words[index - 1] as Word).text
  if (before === 'to') return words[index - 2]?.text === 'similar'
  if (before === 'with') return words[index - 2]?.text === 'compatible'
  return before === 'like' || before === 'not'
}
