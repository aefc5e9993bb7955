import { APPLIANCES, ENGINES, HOST_APPS, ORDINARY_WORDS, STANDALONE_BROWSERS } from './browser-words.js'
import { bareDeviceEnd } from './device.js'
import type { UserAgent, Word } from './words.js'

const AUTOMATION =
  /headless|puppeteer|playwright|selenium|webdriver|cypress|jsdom|synthetic|wkhtmlto|prerender|splash|hotjar/
const BROWSER_HINT = /browser?(?![a-z]{3})|webview|^midp-|^webos\.tv/
/** Locales, screen sizes and builds of a distribution. */
const DETAIL = /^(?!ai$)[a-z]{2}(?:[-_][a-z]{2})?$|^\d[\dx_]*$|^(?:debian|ubuntu)-/

/** Words that are not part of what every browser sends, in order. */
export function foreignWords({ words }: UserAgent): Word[] {
  const foreign: Word[] = []
  let introduced = -1
  let ordinaryPhrase = -1
  let before: Word | undefined
  const platform = words[0] && ORDINARY_WORDS.has(words[0].text) ? 1 : -1

  for (const word of words.slice(bareDeviceEnd(words))) {
    if (introducesProduct(before, word)) introduced = word.comment
    before = word
    // The first brackets describe the machine, in any words.
    if (word.isValue || (word.comment === platform && introduced !== platform)) continue
    if (ORDINARY_WORDS.has(word.text)) {
      // Such as `(Edition Campaign)`.
      const isNote = word.comment > 0 && word.comment !== introduced && word.text !== 'like'
      if (isNote && word.beginsPhrase) ordinaryPhrase = word.phrase
    } else if (word.phrase !== ordinaryPhrase && !isDetail(word)) {
      foreign.push(word)
    }
  }
  return foreign
}

const isDetail = ({ text, hasVersion }: Word): boolean => !hasVersion && DETAIL.test(text)

/** After `compatible` old browsers name their engine, and everything else names itself. */
const introducesProduct = (before: Word | undefined, word: Word): boolean =>
  before?.text === 'compatible' && !ENGINES.has(word.text)

/** Whether a string without a catalogued name or a bot word comes from a person's browser or an app's web view. */
export function isBrowser({ words, contacts }: UserAgent, foreign: readonly Word[]): boolean {
  if (contacts.length > 0) return false
  const hasEngine = words.some((word) => ENGINES.has(word.text))
  if (hasEngine && foreign.length === 0) return true

  if (foreign.some((word) => AUTOMATION.test(word.text))) return false
  if (hasEngine && (words.some(isHost) || isWebView(words) || isFork(words, foreign))) return true
  if (words[0]?.text === 'mozilla' && words.some((word) => APPLIANCES.has(word.text))) return true
  return leadsWithBrowser(words) || words.some((word) => BROWSER_HINT.test(word.text))
}

const isHost = ({ text }: Word): boolean => HOST_APPS.has(text) || APPLIANCES.has(text)

function leadsWithBrowser([first, second]: readonly Word[]): boolean {
  return first !== undefined && second?.beginsPhrase !== false && STANDALONE_BROWSERS.has(first.text)
}

/** A fork of Chrome or Safari puts its name inside the usual string, and one of Firefox is nearly always a fox. */
function isFork(words: readonly Word[], foreign: readonly Word[]): boolean {
  if (words[0]?.text !== 'mozilla') return false
  const last = words.at(-1) as Word
  const endsAsUsual = last.text === 'safari' && last.hasVersion
  return foreign.every((word) => word.text.endsWith('fox') || (endsAsUsual && word.comment === 0))
}

/** An iOS web view leaves out `Safari`, and an Android one puts `Version` before `Chrome`. */
function isWebView(words: readonly Word[]): boolean {
  const has = (text: string) => words.some((word) => word.text === text)
  if (has('compatible')) return false
  if (has('android')) return has('version') && has('chrome')
  return (has('iphone') || has('ipad') || has('ipod')) && has('mobile') && !has('safari')
}
