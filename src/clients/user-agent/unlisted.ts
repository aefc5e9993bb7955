import type { Kind } from '../../config/kinds.js'
import { BROWSER, type Client } from '../client.js'
import { foreignWords, isBrowser } from './browser.js'
import { productName } from './product-name.js'
import { botWords, isSignedLikeFediverse, jobIn, linksToBotPage, mentionsAi } from './self-description.js'
import { spelling, type UserAgent, type Word } from './words.js'

/** Classifies by rule a User-Agent in which the catalogue found nobody, or only an HTTP library. */
export function classifyUnlisted(userAgent: UserAgent, library?: Client): Client {
  const foreign = foreignWords(userAgent)
  const bots = botWords(userAgent)
  if (bots.length === 0 && !library && isBrowser(userAgent, foreign)) return BROWSER

  const name = productName(userAgent, foreign, bots)
  const isBot = bots.length > 0 || linksToBotPage(userAgent)
  const kind = isBot ? botKind(userAgent, name, [...foreign, ...bots]) : (jobOf(foreign) ?? 'tool')
  if (name === undefined) return library ?? { kind, tokens: [], fallbacks: [] }
  const token = name.toLowerCase()
  if (kind === 'tool' && library?.tokens.includes(token)) return library
  return { kind, name, tokens: [token], fallbacks: library?.tokens ?? [] }
}

const jobOf = (words: readonly Word[]): Kind | undefined =>
  jobIn(words.reduce((all, { text }) => `${all} ${text}`, ''))

/** AI in its name outranks a job, which outranks AI in passing: `ExampleBot (link previews for an AI app)`. */
function botKind(userAgent: UserAgent, name: string | undefined, words: readonly Word[]): Kind {
  if (name && mentionsAi(name)) return 'ai-training'
  const job = jobOf(words)
  if (job) return job
  if (isSignedLikeFediverse(userAgent)) return 'preview'
  return words.some((word) => mentionsAi(spelling(userAgent, word))) ? 'ai-training' : 'crawler'
}
