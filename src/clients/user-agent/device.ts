import type { UserAgent, Word } from './words.js'

const DEVICE_PLATFORMS = new Set(
  'android harmonyos openharmony iphone ipad ipod ios kaios tizen hbbtv smart-tv smarttv web0s'.split(' '),
)

/**
 * Finds the words that may be a device's brand, model, build or carrier, which can be anything (`CUBOT`, `Spider`).
 * Phones and televisions give them in their first brackets, and apps again in later lists.
 */
export function deviceWords({ words }: UserAgent): ReadonlySet<Word> {
  const found = new Set<Word>()
  if (!words.some((word) => DEVICE_PLATFORMS.has(word.text))) return found

  let introduced = -1
  words.forEach((word, index) => {
    if (word.text === 'compatible') introduced = word.comment
    if (word.comment === 0 || word.comment === introduced) return
    const isListed = [words[index - 1], words[index + 1]].some(
      (other) => other?.comment === word.comment && other.phrase !== word.phrase,
    )
    if (word.comment === 1 || isListed || found.has(words[index - 1] as Word)) found.add(word)
  })
  return found
}
