import { isAi, isCrawler } from '../../config/kinds.js'
import { type Client, robotsToken } from '../client.js'
import { deviceWords, isInstalledApp } from './device.js'
import { isComparison, readUserAgent, type UserAgent, type Word } from './words.js'

interface Name {
  /** The words after the first. */
  readonly rest: readonly string[]
  /** Set for a name such as `Agent 47`, whose number would otherwise be skipped as a version. */
  readonly literal: string | undefined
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
    const literal = / \d/.test(name) ? robotsToken(name.slice(words[0]?.start)) : undefined
    const names = [{ rest, literal, client }, ...(this.#byFirstWord.get(first) ?? [])]
    this.#byFirstWord.set(
      first,
      names.sort((a, b) => b.rest.length - a.rest.length),
    )
  }

  /** The clients that it names, in order. */
  find(userAgent: UserAgent): Client[] {
    const { words, contacts } = userAgent
    const found: Client[] = []
    // Each scans the whole string, so each is worked out at most once.
    let devices: ReadonlySet<Word> | undefined
    let isApp: boolean | undefined
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as Word
      const name = this.#startingWith(word.text)?.find((candidate) => fits(candidate, userAgent, index))
      if (!name || isComparison(words, index)) continue
      if (name.rest.length === 0 && couldBeModel(word, name.client)) {
        devices ??= deviceWords(userAgent)
        if (devices.has(word)) continue
      }
      if (couldBeAppName(name.client)) {
        isApp ??= isInstalledApp(userAgent)
        if (isApp) continue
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

/** A crawler with a common word for a name shares it with apps, often its operator's own. */
const couldBeAppName = ({ kind, entry }: Client): boolean =>
  (entry?.match ?? 'anywhere') !== 'anywhere' && (isCrawler(kind) || isAi(kind))

function fits({ rest, literal, client }: Name, { text, words }: UserAgent, index: number): boolean {
  const first = words[index] as Word
  if (!rest.every((part, offset) => words[index + 1 + offset]?.text === part)) return false
  if (literal && text.slice(first.start, first.start + literal.length).toLowerCase() !== literal) return false
  const match = client.entry?.match ?? 'anywhere'
  if (match === 'anywhere') return true

  const last = words[index + rest.length] as Word
  const before = index > 0 ? words[index - 1] : undefined
  const isWhole = first.beginsPhrase && words[index + rest.length + 1]?.beginsPhrase !== false
  if (!isWhole || first.isValue) return false
  const isIntroduced = before?.text === 'compatible'
  const leads = !before || (index === 2 && isIntroduced && words[0]?.text === 'mozilla')
  return leads || (match === 'product' && (last.hasVersion || isIntroduced))
}
