import { BROWSER, type Client, robotsToken } from '../client.js'
import { spelling, type UserAgent } from './words.js'

export function classifyUnlisted(userAgent: UserAgent, library?: Client): Client {
  const bot = userAgent.words.find((word) => word.comment !== 1 && /bot$|crawler|spider/.test(word.text))
  const word = bot ?? userAgent.words[0]
  if (!word) return { kind: 'tool', tokens: [], fallbacks: [] }
  if (!bot && library) return library
  if (word.text === 'mozilla') return BROWSER
  const name = spelling(userAgent, word)
    .replace(/[^ -~]/g, '?')
    .slice(0, 100)
  return { kind: bot ? 'crawler' : 'tool', name, tokens: [robotsToken(name)], fallbacks: [] }
}
