import type { Client } from '../client.js'
import { deviceWords } from './device.js'
import { isComparison, readUserAgent, type UserAgent, type Word } from './words.js'

interface Name {
  /** The words after the first. */
  readonly rest: readonly string[]
  readonly client: Client
}

/** A version joined to a name, as in `Nutch-1.7`. */
const JOINED_VERSION = /[-_.]?v?\d{1,4}(?:\.\d{1,6}){1,3}$/
const LONGEST_WORD = 120

/** Finds catalogued names among the words of a User-Agent, with one look-up a word. */
export class NameIndex {
  readonly #byFirstWord = new Map<string, Name[]>()
  /** Names that are a URL or an e-mail address, which only a user's own entries have. */
  readonly #byContact = new Map<string, Client>()

  /** Of two equal names, the later wins. */
  add(name: string, client: Client): void {
    const { words, contacts } = readUserAgent(name)
    const [first, ...rest] = words.map((word) => word.text)
    if (first === undefined) {
      if (contacts[0]) this.#byContact.set(contacts[0], client)
      return
    }
    const names = [{ rest, client }, ...(this.#byFirstWord.get(first) ?? [])]
    this.#byFirstWord.set(
      first,
      names.sort((a, b) => b.rest.length - a.rest.length),
    )
  }

  /** The clients that it names, in order. */
  find(userAgent: UserAgent): Client[] {
    const { words, contacts } = userAgent
    const found: Client[] = []
    let devices: ReadonlySet<Word> | undefined
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as Word
      const name = this.#startingWith(word.text)?.find((candidate) => fits(candidate, words, index))
      if (!name || isComparison(words, index)) continue
      if (name.rest.length === 0 && couldBeModel(word, name.client)) {
        devices ??= deviceWords(userAgent)
        if (devices.has(word)) continue
      }
      found.push(name.client)
      index += name.rest.length
    }
    for (const contact of contacts) {
      const client = this.#byContact.get(contact)
      if (client) found.push(client)
    }
    return found
  }

  #startingWith(text: string): readonly Name[] | undefined {
    const names = this.#byFirstWord.get(text)
    if (names || text.charCodeAt(text.length - 1) > 57 || text.length > LONGEST_WORD) return names
    return text.includes('.') ? this.#byFirstWord.get(text.replace(JOINED_VERSION, '')) : undefined
  }
}

/** No phone is called `GPTBot` or `Claude-Agent`, but one may well be called `Yeti 2`. */
const couldBeModel = (word: Word, { entry }: Client): boolean =>
  word.comment > 0 && (entry?.match === 'product' || !/bot|spider|crawl|[-_.]/.test(word.text))

function fits({ rest, client }: Name, words: readonly Word[], index: number): boolean {
  if (!rest.every((text, offset) => words[index + 1 + offset]?.text === text)) return false
  const match = client.entry?.match ?? 'anywhere'
  if (match === 'anywhere') return true

  const first = words[index] as Word
  const last = words[index + rest.length] as Word
  const before = words[index - 1]
  const isWhole = before?.phrase !== first.phrase && words[index + rest.length + 1]?.phrase !== last.phrase
  if (!isWhole || first.isValue) return false
  return !before || (match === 'product' && (last.hasVersion || before.text === 'compatible'))
}
