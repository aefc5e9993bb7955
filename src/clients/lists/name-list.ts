import { fromBytes } from '../../robots/encoding.js'
import { AS_MEANT } from '../../robots/groups.js'
import { parseRobots } from '../../robots/robots-file.js'
import type { ListFormat } from './list.js'
import { isHtml, isJson, plainLines } from './text.js'

/** Names as the list spells them, by robots.txt token. */
export type Names = ReadonlyMap<string, string>

const MAX_NAMES = 10_000
/** Also keeps a list from writing anything but a name into the published robots.txt. */
const USABLE_NAME = /^[a-z\d][\w .!+@&'-]{0,99}$/i

/** ai.robots.txt's `robots.json` has an object for each name. */
function fromJson(text: string): unknown[] {
  const json = JSON.parse(text)
  return Array.isArray(json) ? json : Object.keys(json).filter((name) => json[name]?.operator !== undefined)
}

/** The names that it turns away from the whole site. */
function fromRobots(text: string): string[] {
  const file = parseRobots(text)
  const names = new Set(file.groups.flatMap(({ agents }) => agents.map(({ value }) => fromBytes(value))))
  return [...names].slice(0, MAX_NAMES + 1).filter((name) => !file.check(name, '/').allowed)
}

function entriesOf(text: string): unknown[] {
  if (isHtml(text)) throw new Error('an HTML page')
  if (isJson(text)) return fromJson(text)
  return /^[ \t]*user-agent[ \t]*:/im.test(text) ? fromRobots(text) : plainLines(text)
}

/** A block list: plain lines, a robots.txt, or JSON. */
export const NAME_LIST: ListFormat<Names> = {
  name: 'names',
  maxBytes: 2 * 1024 * 1024,
  redirect: 'follow',
  read(text) {
    const entries = entriesOf(text)
    if (entries.length > MAX_NAMES) throw new Error(`more than ${MAX_NAMES} names`)
    const usable = entries
      .filter((entry) => typeof entry === 'string')
      .map((entry) => entry.trim().slice(0, AS_MEANT.token(entry.trim()).length))
      .filter((name) => USABLE_NAME.test(name))
    if (usable.length < entries.length / 2) throw new Error('most of it is not names')
    const names = new Map<string, string>()
    for (const name of usable) if (!names.has(name.toLowerCase())) names.set(name.toLowerCase(), name)
    return names
  },
}
