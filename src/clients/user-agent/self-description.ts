import type { Kind } from '../../config/kinds.js'
import { deviceWords, isInstalledApp } from './device.js'
import { spelling, type UserAgent, type Word } from './words.js'

const ANY_BOT_WORD = /bot|crawl|sp[iy]der|scrap/
const BOT_WORD = /crawl|sp[iy]der|scrap(?:er|ing)|bot(?![a-z])/
const CAMEL_CASE_BOT = /(?:Bot|[Rr]obot|^bot)[A-Z]/
/** Surnames, device brands and apps that end in "bot", and the identifiers of apps. */
const NOT_A_BOT = /(?<![a-z])(?:cu|hu|ab|tal|ca|tur|iro|tweet|switch|build)bot|^(?:com|org|net|io)\.[^.]+\./
const BOT_PAGE = /[/.](?:bot|robot|crawler|spider)(?:\.[a-z]{3,4}|\/)?$|^(?:mailto:)?(?:crawler|spider)@/
const SITE_ROOT = /^https:\/\/[^/]+\/?$/

/** The words with which a client calls itself a bot, crawler, spider or scraper. */
export function botWords(userAgent: UserAgent): Word[] {
  const { words, contacts } = userAgent
  if (isInstalledApp(userAgent)) return []
  const bots = words.filter((word, index) => isBotWord(userAgent, word) && !isDenied(words, index))
  if (bots.length === 0 || contacts.length > 0) return bots
  const devices = deviceWords(userAgent)
  return bots.filter((word) => !devices.has(word))
}

function isBotWord(userAgent: UserAgent, word: Word): boolean {
  const { text, traits } = word
  // No word of the lexicon is one.
  if (traits !== 0 || text.length < 3 || !ANY_BOT_WORD.test(text)) return false
  return (BOT_WORD.test(text) || CAMEL_CASE_BOT.test(spelling(userAgent, word))) && !NOT_A_BOT.test(text)
}

function isDenied(words: readonly Word[], index: number): boolean {
  const before = words[index - 1]?.text
  return (before === 'a' ? words[index - 2]?.text : before) === 'not'
}

/** A link to a page such as `/bot.html`. Only automated clients give links at all. */
export const linksToBotPage = ({ contacts }: UserAgent): boolean =>
  contacts.some((contact) => BOT_PAGE.test(contact))

/** Fediverse servers end with their address and a lone `Bot`: `Example/4.2 (+https://social.example/) Bot`. */
export function isSignedLikeFediverse({ words, contacts }: UserAgent): boolean {
  const last = words.at(-1)
  if (last?.text !== 'bot' || last.comment > 0 || last.hasVersion) return false
  return last.beginsPhrase && contacts.some((contact) => SITE_ROOT.test(contact))
}

const AI_DOMAIN = /\.ai(?![a-z])/gi
const WORD_PARTS = /bot|crawler|spider|scraper|[^a-z]/i
const CAMEL_CASE_JOINT = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/
const AI_PART = /^(?:ai|genai|openai)$|^llm|llms?$|gpt/i

/** `ExampleAIBot` and `llm-crawler` do; `ThaiBot`, `MAILBOT` and `example.ai` do not. */
export const mentionsAi = (text: string): boolean =>
  /ai|llm|gpt/i.test(text) &&
  text
    .replace(AI_DOMAIN, '')
    .split(WORD_PARTS)
    .some((piece) => piece.split(CAMEL_CASE_JOINT).some((part) => AI_PART.test(part)))

/** Jobs done for a person or for the site's owner. A bot that names one is no crawler. */
const JOBS: readonly (readonly [Kind, RegExp])[] = [
  [
    'feed',
    /(?<!data)feed(?!back)|\brss|rss(?:\b|bot|reader)|podcast|podcatch|newsreader|\breader\b|\bsubscribers?\b/,
  ],
  [
    'preview',
    /preview|unfurl|opengraph|open graph|embed(?!ded)|activitypub|fediverse|twitterbot|externalhit/,
  ],
  [
    'monitor',
    /uptime|(?<!(?:media|brand|price|news|social)[-_ ]?)monitor|(?:health|status|link)[-_ ]?check|synthetic|validator|\bping/,
  ],
  ['tool', /webhook/],
]

const ANY_JOB = new RegExp(JOBS.map(([, pattern]) => pattern.source).join('|'))

export const jobIn = (description: string): Kind | undefined =>
  ANY_JOB.test(description) ? JOBS.find(([, pattern]) => pattern.test(description))?.[0] : undefined
