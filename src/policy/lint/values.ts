// Lines whose value does not say what it seems to.
import type { Classifier } from '../../clients/classify.js'
import { isUrl } from '../../config/endpoints.js'
import { fromBytes } from '../../robots/encoding.js'
import { AS_GOOGLE } from '../../robots/groups.js'
import type { RobotsRecord } from '../../robots/records.js'
import { delayOf } from '../../robots/section.js'
import { splitTarget } from '../../robots/target.js'
import { readSignalLine } from '../usage/section-signals.js'
import type { Remark } from './finding.js'
import { tokenOf } from './subject.js'
import { quoted } from './words.js'

const SECOND_DIRECTIVE = /(?:\s|\\n|<br ?\/?>)(?:user-agent|(?:dis)?allow|crawl-delay|sitemap)\s*:/i
const SECOND_PATH = /\s(?:\/|\*.)|\/,\//
/** What a crawler always escapes in the URLs that it compares. */
const NEVER_RAW = /[^!-~]+|["<>]/gu
const SIGNAL_EXAMPLES = {
  'content-signal': 'Content-Signal: search=yes, ai-input=yes, ai-train=no',
  'content-usage': 'Content-Usage: search=y, ai-use=y, train-ai=n',
}

export function secondDirective({ value }: RobotsRecord): Remark | undefined {
  if (!SECOND_DIRECTIVE.test(value)) return undefined
  const message = 'This line holds a second directive, which crawlers take for part of the first.'
  return {
    code: 'several-on-one-line',
    topic: 'directives',
    message,
    fix: 'Start a new line for each directive.',
  }
}

export function misreadName(record: RobotsRecord, classifier: Classifier): Remark | undefined {
  const name = fromBytes(record.value)
  const token = tokenOf(record)
  const words = name.split(/[\s,;|]+/)
  // Common words, such as Spider, are names only when they stand alone.
  const known = new Set(
    words.flatMap((word) => classifier.named(word) ?? []).filter(({ entry }) => !entry?.match),
  )
  const isList =
    !name.includes('(') &&
    !classifier.named(name) &&
    (known.size > 1 || (known.size > 0 && /[,;|]\s*\S/.test(name)))
  if (isList) {
    const message = 'A User-agent line takes one name, so at most the first of these is bound by the group.'
    return {
      code: 'several-on-one-line',
      topic: 'names',
      message,
      fix: 'Give each name a User-agent line of its own.',
    }
  }
  if (token === '*' || classifier.named(token)) return undefined
  const code = 'misread-name'
  if (!token || /^["'“‘]/.test(token)) {
    const message = `${quoted(name)} names nobody: a name is matched whole, without quotes or wildcards.`
    return { code, topic: 'nobody', message, fix: "Write * alone, or one crawler's bare name." }
  }
  const cut = classifier.named(AS_GOOGLE.token(name))
  if (cut?.name === 'Googlebot') {
    const message = `Google reads ${quoted(name)} as Googlebot, so this group binds its main crawler.`
    return { code, topic: 'cut', message, fix: 'Use the exact token, such as Googlebot-Image.' }
  }
  const meant = token === 'mozilla' ? classifier.classify(name) : undefined
  if (!meant?.entry || meant.entry.library) return undefined
  const message = 'Crawlers look for their name, not their whole User-Agent, so this line binds nobody.'
  return { code, message, fix: "Write the crawler's name alone, such as GPTBot." }
}

/** `line` is the whole line, with its comment. */
export function misreadPath(record: RobotsRecord, line: string): Remark | undefined {
  const path = fromBytes(record.value)
  const write = (better: string): string => `Write ${quoted(`${record.name}: ${better}`)}`
  if (!path) return undefined
  if (isUrl(path)) {
    const message = 'A rule is compared with the path alone, so a full URL never matches.'
    const { rest } = splitTarget(path)
    // `Disallow: /` here would close this host, where another one was meant.
    const elsewhere = 'Another host needs a robots.txt of its own.'
    const fix = rest === '/' ? `Delete the line. ${elsewhere}` : `${write(rest)}. ${elsewhere}`
    return { code: 'full-url-as-path', message, fix }
  }
  if (SECOND_PATH.test(path)) {
    const message = 'A rule takes one path. These are read as a single one, which matches none of them.'
    return {
      code: 'several-on-one-line',
      topic: 'paths',
      message,
      fix: `Give each path its own ${record.name} line.`,
    }
  }
  if (!/^[/*]/.test(path)) {
    const bare = path
      .replace(/^["'“‘](.*)["'”’]$/, '$1')
      .replaceAll('\\', '/')
      .replace(/^\.?\//, '')
    const message = `Every path starts with /, so ${quoted(path)} never matches.`
    return { code: 'missing-slash', message, fix: write(/^[.?&]/.test(bare) ? `/*${bare}` : `/${bare}`) }
  }
  if (line.includes(`${path}#`) && /^[^#]*#[^\s#]+$/.test(line)) {
    const message = `# starts a comment, so this rule covers everything that starts with ${quoted(path)}.`
    return {
      code: 'fragment-in-path',
      message,
      fix: 'Delete the rule: crawlers never send the part of a URL after #.',
    }
  }
  const encoded = path.replace(NEVER_RAW, encodeURIComponent)
  if (encoded === path) return undefined
  const who = /[\s"<>]/.test(path)
    ? 'Google and most other crawlers never match it'
    : 'crawlers that do not encode it for you never match it'
  return {
    code: 'unencoded-path',
    message: `URLs are compared percent-encoded and ${quoted(path)} is not, so ${who}.`,
    fix: `Write "${record.name}: ${encoded}"`,
  }
}

export function unreadableSignal(
  record: RobotsRecord,
  key: keyof typeof SIGNAL_EXAMPLES,
): Remark | undefined {
  const said = Object.keys(readSignalLine(record).wishes).length
  // `use=` is a Content-Signal key that takes no yes or no.
  const keys =
    record.value
      .toLowerCase()
      .replace(/^\/\S*/, '')
      .match(/(?<![\w-])[\w-]+(?=\s*[=:])/g) ?? []
  const written = new Set(keys.filter((each) => each !== 'use')).size
  if (keys.length > 0 && said >= written) return undefined
  return {
    code: 'unreadable-signal',
    topic: key,
    message: `${said > 0 ? 'Part of this signal' : 'This signal'} states nothing: it has a key or value that ${record.name} does not know.`,
    fix: `Use these keys and values: "${SIGNAL_EXAMPLES[key]}"`,
  }
}

export function unreadableValue(record: RobotsRecord): Remark | undefined {
  const code = 'unreadable-value'
  const { key, value } = record
  if (key === 'crawl-delay' && Number.isNaN(delayOf(record).seconds)) {
    const message = `${quoted(fromBytes(value))} is not a number of seconds, so no delay applies.`
    return {
      code,
      topic: key,
      message,
      fix: 'Write a number, such as "Crawl-delay: 10" or "Crawl-delay: 0.5"',
    }
  }
  if (key === 'sitemap' && value && !isUrl(value)) {
    const message = 'A sitemap must be given as a full URL, or search engines may ignore it.'
    return { code, topic: key, message, fix: 'Start it with https:// and your host name.' }
  }
  return undefined
}
