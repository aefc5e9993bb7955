import type { AgentEntry } from '../../config/agent.js'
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
  /** Copied from its entry: entries come in many shapes, which makes their fields slow to read. */
  readonly match: NonNullable<AgentEntry['match']>
}

/** A version joined to a name, as in `Nutch-1.7`. */
const JOINED_VERSION = /[-_.]?v?\d{1,4}(?:\.\d{1,6}){1,3}$/
const LONGEST_WORD = 120
const OUTLINES = 2 ** 14

const outlineOf = (word: string): number =>
  (word.length * 1531 +
    word.charCodeAt(0) * 293 +
    word.charCodeAt(word.length >> 1) * 17 +
    word.charCodeAt(word.length - 1)) &
  (OUTLINES - 1)

/** Finds catalogued names among the words of a User-Agent, with one look-up a word. */
export class NameIndex {
  readonly #byFirstWord = new Map<string, Name[]>()
  /** Names that are a URL or an e-mail address, which only a user's own entries have. */
  readonly #byContact = new Map<string, Client>()
  /** 1 for the outline of each first word. It spares most words a look-up, which hashes all their letters. */
  readonly #outlines = new Uint8Array(OUTLINES)

  /** Of two equal names, the later wins. */
  add(name: string, client: Client): void {
    const { words, contacts } = readUserAgent(name)
    const [first, ...rest] = words.map((word) => word.text)
    if (first === undefined) {
      if (contacts[0]) this.#byContact.set(contacts[0], client)
      return
    }
    this.#outlines[outlineOf(first)] = 1
    const literal = / \d/.test(name) ? robotsToken(name.slice(words[0]?.start)) : undefined
    const names = [
      { rest, literal, client, match: client.entry?.match ?? 'anywhere' },
      ...(this.#byFirstWord.get(first) ?? []),
    ]
    this.#byFirstWord.set(
      first,
      names.sort((a, b) => b.rest.length - a.rest.length),
    )
  }

  /** The clients that it names, in order. */
  find(userAgent: UserAgent): Client[] {
    const { words, contacts } = userAgent
    const found: Client[] = []
    // It scans the whole string, so it is worked out at most once.
    let devices: ReadonlySet<Word> | undefined
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as Word
      const name = this.#startingWith(word.text)?.find((candidate) => fits(candidate, userAgent, index))
      if (!name || isComparison(words, index)) continue
      if (name.rest.length === 0 && couldBeModel(word, name)) {
        devices ??= deviceWords(userAgent)
        if (devices.has(word)) continue
      }
      if (isInstalledApp(userAgent) && couldBeAppName(name)) continue
      found.push(name.client)
      index += name.rest.length
    }
    for (const contact of this.#byContact.size > 0 ? contacts : []) {
      const client = this.#byContact.get(contact)
      if (client) found.push(client)
    }
    return found
  }

  #startingWith(text: string): readonly Name[] | undefined {
    const names = this.#outlines[outlineOf(text)] ? this.#byFirstWord.get(text) : undefined
    if (names || text.charCodeAt(text.length - 1) > 57 || text.length > LONGEST_WORD) return names
    return text.includes('.') ? this.#byFirstWord.get(text.replace(JOINED_VERSION, '')) : undefined
  }
}

/** No phone is called `GPTBot` or `Claude-Agent`, but one may well be called `Yeti 2`. */
const couldBeModel = (word: Word, { match }: Name): boolean =>
  word.comment > 0 && (match === 'product' || !/bot|spider|crawl|[-_.]/.test(word.text))

/** A crawler with a common word for a name shares it with apps, often its operator's own. */
const couldBeAppName = ({ match, client: { kind } }: Name): boolean =>
  match !== 'anywhere' && (isCrawler(kind) || isAi(kind))

function fits({ rest, literal, match }: Name, { text, words }: UserAgent, index: number): boolean {
  const first = words[index] as Word
  if (!rest.every((part, offset) => words[index + 1 + offset]?.text === part)) return false
  if (literal && text.slice(first.start, first.start + literal.length).toLowerCase() !== literal) return false
  if (match === 'anywhere') return true

  const last = words[index + rest.length] as Word
  const before = index > 0 ? words[index - 1] : undefined
  const isWhole = first.beginsPhrase && words[index + rest.length + 1]?.beginsPhrase !== false
  if (!isWhole || first.isValue) return false
  const isIntroduced = before?.text === 'compatible'
  const leads = !before || (index === 2 && isIntroduced && words[0]?.text === 'mozilla')
  return leads || (match === 'product' && (last.hasVersion || isIntroduced))
}
