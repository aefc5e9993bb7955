// Content-Signal and Content-Usage say the same things in different words.
import { parseDictionary, Token } from 'structured-headers'
import { USES, type Use } from '../../config/preset.js'
import type { Wishes } from './statement.js'

const SIGNAL_KEYS: Readonly<Record<Use, string>> = {
  search: 'search',
  input: 'ai-input',
  training: 'ai-train',
}
const USAGE_KEYS: Readonly<Record<Use, string>> = {
  search: 'search',
  input: 'ai-use',
  training: 'train-ai',
}

const SIGNAL_PAIR = /(?<![\w-])([\w-]+)\s*=\s*(yes|no)(?![\w-])/g

/** `ai-train=no, search=yes`, in any case. Of two answers to one key, no wins. */
export function readContentSignal(text: string): Wishes {
  const wishes: Wishes = {}
  for (const [, key, answer] of text.toLowerCase().matchAll(SIGNAL_PAIR)) {
    const use = USES.find((each) => SIGNAL_KEYS[each] === key)
    if (use) wishes[use] = answer === 'yes' && wishes[use] !== false
  }
  return wishes
}

/** `train-ai=n, search=y`. By its draft, a value that is not a valid dictionary says nothing. */
export function readContentUsage(text: string): Wishes {
  const wishes: Wishes = {}
  try {
    const dictionary = parseDictionary(text)
    for (const use of USES) {
      const [value] = dictionary.get(USAGE_KEYS[use]) ?? []
      const answer = value instanceof Token && value.toString()
      if (answer === 'y' || answer === 'n') wishes[use] = answer === 'y'
    }
  } catch {}
  return wishes
}

const write = (wishes: Wishes, keys: Record<Use, string>, yes: string, no: string): string =>
  USES.filter((use) => wishes[use] !== undefined)
    .map((use) => `${keys[use]}=${wishes[use] ? yes : no}`)
    .join(', ')

export const writeContentSignal = (wishes: Wishes): string => write(wishes, SIGNAL_KEYS, 'yes', 'no')
export const writeContentUsage = (wishes: Wishes): string => write(wishes, USAGE_KEYS, 'y', 'n')
