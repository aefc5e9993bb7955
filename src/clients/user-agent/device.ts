import { APP_STACK, DEVICE_PLATFORM, ENGINE } from './lexicon.js'
import { has, type UserAgent, type Word } from './words.js'

const NONE: ReadonlySet<Word> = new Set()

/** An app on a person's own machine, whose name can be anything: `Spider Solitaire` is no crawler. */
export const isInstalledApp = (userAgent: UserAgent): boolean =>
  userAgent.contacts.length === 0 && has(userAgent, APP_STACK)

/** Some Android browsers leave out the brackets. Gives the index of the engine that ends their device field, else 0. */
export function bareDeviceEnd(words: readonly Word[]): number {
  if (words[0]?.text !== 'mozilla' || words[1]?.text !== 'linux' || words[1].comment > 0) return 0
  return Math.max(
    0,
    words.findIndex((word) => has(word, ENGINE)),
  )
}

/**
 * Finds the words that may be a device's brand, model, build or carrier, which can be anything (`CUBOT`, `Spider`).
 * Phones and televisions give them in their first brackets, and apps again in later lists.
 */
export function deviceWords(userAgent: UserAgent): ReadonlySet<Word> {
  if (!has(userAgent, DEVICE_PLATFORM)) return NONE
  const { text, words } = userAgent
  const found = new Set<Word>()
  for (const word of words.slice(0, bareDeviceEnd(words))) found.add(word)
  // Handsets built to a carrier's specification lead with their model, and go on with `Release` or `Profile`.
  const leadsWithModel = words.some((word) => word.hasVersion && /^(?:release|profile)$/.test(word.text))
  let introduced = -1
  words.forEach((word, index) => {
    if (word.text === 'compatible') introduced = word.comment
    if (word.isValue || (leadsWithModel && word.phrase === 0)) found.add(word)
    if (word.comment === 0 || word.comment === introduced) return
    const before = words[index - 1]
    const isListed = [before, words[index + 1]].some(
      (other) => other?.comment === word.comment && other.phrase !== word.phrase,
    )
    if (word.comment === 1 || isListed || (before?.comment === word.comment && found.has(before)))
      found.add(word)
  })
  for (const word of found) if (isNumberedProduct(text, word)) found.delete(word)
  return found
}

/** `ExampleBot/1.0`, as opposed to the model `Robot 2`. */
function isNumberedProduct(text: string, word: Word): boolean {
  const end = word.start + word.text.length
  return /^\/\d+\./.test(text.slice(end, end + 6))
}
