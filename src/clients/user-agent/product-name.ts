import { BROWSER_NAME, ORDINARY } from './lexicon.js'
import { has, isComparison, spelling, type UserAgent, type Word } from './words.js'

const LONGEST_NAME = 100
const PLAIN_BOT_WORD = /^(?:web-?)?(?:bot|robot|crawl(?:er|ing)?|spider|scraper|scraping)$/

/**
 * The whole product name of an unlisted client. A bot word names it when it is part of a name (`ExampleBot`,
 * `Example Bot/1.0`), but not when it only describes one (`Example/1.0 (web crawler)`).
 */
export function productName(
  userAgent: UserAgent,
  foreign: readonly Word[],
  bots: readonly Word[],
): string | undefined {
  const { words } = userAgent
  const borrowed = borrowedWords(words)
  const isOwn = (word: Word) => !borrowed?.has(word)
  const word =
    bots.find((bot) => isOwn(bot) && isName(bot)) ??
    (words[0] && has(words[0], BROWSER_NAME) ? words[0] : foreign.find(isOwn)) ??
    bots.find(isOwn)
  if (!word) return undefined
  const phrase = words.filter((other) => other.phrase === word.phrase && isOwn(other))
  return spellName(userAgent, phrase)
}

const isName = (bot: Word): boolean =>
  bot.hasVersion || (!PLAIN_BOT_WORD.test(bot.text) && (bot.comment === 0 || bot.beginsPhrase))

/** `like Googlebot`, to the end of its phrase. */
function borrowedWords(words: readonly Word[]): ReadonlySet<Word> | undefined {
  let borrowed: Set<Word> | undefined
  let phrase = -1
  words.forEach((word, index) => {
    if (isComparison(words, index + 1)) phrase = word.phrase
    if (word.phrase === phrase) borrowed = (borrowed ?? new Set<Word>()).add(word)
  })
  return borrowed
}

function spellName(userAgent: UserAgent, phrase: readonly Word[]): string {
  // `Mobile Safari ExampleBot` is a browser's words and then a name; `Mobile Example/1.0` at the start is all name.
  const start = phrase[0]?.phrase === 0 ? 0 : phrase.findIndex((word) => !has(word, ORDINARY))
  let name = ''
  for (let index = start; index < phrase.length && name.length < LONGEST_NAME; index++) {
    name += (name && ' ') + spelling(userAgent, phrase[index] as Word)
  }
  return name
    .slice(0, LONGEST_NAME)
    .replace(/[^ -~]/g, '?')
    .trimEnd()
}
