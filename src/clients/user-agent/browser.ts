import { bareDeviceEnd } from './device.js'
import { APPLIANCE, ENGINE, HOST_APP, ORDINARY, STANDALONE_BROWSER } from './lexicon.js'
import { has, type UserAgent, type Word } from './words.js'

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
  const platform = words[0] && has(words[0], ORDINARY) ? 1 : -1

  for (let index = bareDeviceEnd(words); index < words.length; index++) {
    const word = words[index] as Word
    if (introducesProduct(before, word)) introduced = word.comment
    before = word
    // The first brackets describe the machine, in any words.
    if (word.isValue || (word.comment === platform && introduced !== platform)) continue
    if (has(word, ORDINARY)) {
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
  before?.text === 'compatible' && !has(word, ENGINE)

/** Whether a string without a catalogued name or a bot word comes from a person's browser or an app's web view. */
export function isBrowser(userAgent: UserAgent, foreign: readonly Word[]): boolean {
  const { words, contacts } = userAgent
  if (contacts.length > 0) return false
  const hasEngine = has(userAgent, ENGINE)
  if (hasEngine && foreign.length === 0) return true
  const looksLikeOne =
    (hasEngine && (has(userAgent, HOST_APP | APPLIANCE) || isWebView(words) || isFork(words, foreign))) ||
    (words[0]?.text === 'mozilla' && has(userAgent, APPLIANCE)) ||
    leadsWithBrowser(words) ||
    words.some((word) => BROWSER_HINT.test(word.text))
  return looksLikeOne && !foreign.some((word) => AUTOMATION.test(word.text))
}

function leadsWithBrowser([first, second]: readonly Word[]): boolean {
  return first !== undefined && second?.beginsPhrase !== false && has(first, STANDALONE_BROWSER)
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
  const says = (text: string) => words.some((word) => word.text === text)
  if (says('compatible')) return false
  if (says('android')) return says('version') && says('chrome')
  return (says('iphone') || says('ipad') || says('ipod')) && says('mobile') && !says('safari')
}
