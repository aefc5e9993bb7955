// Visitors for the demo, so that its dashboard has something to show.
import { SAMPLE_CHROME } from '../config/sample-browsers.js'

/** Marks these requests, which would otherwise bury the user's own on the terminal. */
export const CROWD_HEADER = 'x-demo-crowd'

const compatible = (product: string): string => `Mozilla/5.0 (compatible; ${product})`

export const GOOGLEBOT = compatible('Googlebot/2.1; +http://www.google.com/bot.html')
export const GPTBOT = compatible('GPTBot/1.4; +https://openai.com/gptbot')
export const CLAUDEBOT = compatible('ClaudeBot/1.0; +claudebot@anthropic.com')

/** Ranges for the demo's addresses, since the real lists are not fetched. */
export const DEMO_AGENTS = [
  { name: 'Googlebot', kind: 'search', ranges: ['192.0.2.0/28'] },
  { name: 'GPTBot', kind: 'ai-training', ranges: ['198.51.100.0/24'] },
  { name: 'ClaudeBot', kind: 'ai-training', ranges: ['198.51.100.0/24'] },
]

const BROWSER_HEADERS = {
  Accept: 'text/html',
  'Accept-Language': 'en',
  'Sec-Fetch-Site': 'none',
  'Sec-Fetch-Dest': 'document',
}
const PAGES = ['/', '/recipes/bread']
const TICK_MS = 250

interface Visitor {
  readonly userAgent: string
  readonly address: string
  /** Asked for in turn. */
  readonly paths: readonly string[]
  readonly perSecond: number
  readonly headers?: Record<string, string>
}

const person = (host: number, perSecond: number, Referer: string): Visitor => ({
  userAgent: SAMPLE_CHROME,
  address: `203.0.113.${host}`,
  paths: PAGES,
  perSecond,
  headers: { ...BROWSER_HEADERS, Referer },
})

const bot = (userAgent: string, address: string, perSecond: number, paths: string): Visitor => ({
  userAgent,
  address,
  perSecond,
  paths: paths.split(' '),
})

const CROWD: readonly Visitor[] = [
  person(10, 3, 'https://www.google.com/'),
  person(11, 3, 'https://duckduckgo.com/'),
  person(12, 0.4, 'https://chatgpt.com/'),
  person(13, 0.25, 'https://www.perplexity.ai/'),
  bot(GOOGLEBOT, '192.0.2.1', 0.8, '/robots.txt / /recipes/bread / /recipes/bread'),
  bot(compatible('bingbot/2.0'), '192.0.2.20', 0.4, '/robots.txt / /recipes/bread'),
  bot(GPTBOT, '198.51.100.20', 1.5, '/robots.txt /recipes/bread / /recipes/bread'),
  bot(CLAUDEBOT, '198.51.100.21', 2, '/robots.txt / / /recipes/bread /'),
  bot(compatible('PerplexityBot/1.0'), '198.51.100.22', 0.7, '/ /recipes/bread /'),
  bot(compatible('ChatGPT-User/1.0'), '198.51.100.23', 0.5, '/'),
  bot(compatible('Bytespider'), '198.51.100.24', 1.2, '/drafts/soup / /recipes/bread'),
  bot(compatible('SemrushBot/7'), '198.51.100.25', 0.9, '/robots.txt / /recipes/bread'),
  bot('HastyBot/1.0', '198.51.100.26', 0.8, '/ /drafts/soup'),
  bot(GPTBOT, '203.0.113.66', 0.2, '/recipes/bread'),
  bot(compatible('UptimeRobot/2.0'), '192.0.2.40', 0.3, '/'),
  bot('Feedly/1.0', '192.0.2.41', 0.4, '/'),
]

async function send(
  url: string,
  { userAgent, address, paths, headers }: Visitor,
  turn: number,
): Promise<void> {
  const response = await fetch(url + paths[turn % paths.length], {
    headers: { 'User-Agent': userAgent, 'X-Forwarded-For': address, [CROWD_HEADER]: '1', ...headers },
  })
  await response.arrayBuffer()
}

/** Sends visitors to the gate until the process ends, each in waves of its own. */
export function startCrowd(url: string): void {
  for (const [index, visitor] of CROWD.entries()) {
    let turn = 0
    setInterval(() => {
      const wave = 1 + 0.8 * Math.sin(performance.now() / (4000 + 900 * index) + index)
      const due = Math.floor((visitor.perSecond * wave * TICK_MS) / 1000 + Math.random())
      // The gate may be shutting down.
      for (let sent = 0; sent < due; sent++) send(url, visitor, turn++).catch(() => {})
    }, TICK_MS).unref()
  }
}
