import { ENGINES } from './browser-words.js'
import type { UserAgent, Word } from './words.js'

const DEVICE_PLATFORMS = new Set(
  'android harmonyos openharmony iphone ipad ipod ios kaios tizen hbbtv smart-tv smarttv web0s'.split(' '),
)

const APP_STACKS = new Set(['cfnetwork', 'dalvik', 'electron'])

/** An app on a person's own machine, whose name can be anything: `Spider Solitaire` is no crawler. */
export const isInstalledApp = ({ words, contacts }: UserAgent): boolean =>
  contacts.length === 0 && words.some((word) => APP_STACKS.has(word.text))

/** Some Android browsers leave out the brackets. Gives the index of the engine that ends their device field, else 0. */
export function bareDeviceEnd(words: readonly Word[]): number {
  if (words[0]?.text !== 'mozilla' || words[1]?.text !== 'linux' || words[1].comment > 0) return 0
  return Math.max(
    0,
    words.findIndex((word) => ENGINES.has(word.text)),
  )
}

/**
 * Finds the words that may be a device's brand, model, build or carrier, which can be anything (`CUBOT`, `Spider`).
 * Phones and televisions give them in their first brackets, and apps again in later lists.
 */
export function deviceWords({ text, words }: UserAgent): ReadonlySet<Word> {
  const found = new Set<Word>()
  if (!words.some((word) => DEVICE_PLATFORMS.has(word.text))) return found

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
