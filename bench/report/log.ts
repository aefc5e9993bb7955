// A made-up access log: people, crawlers and a swarm, a little out of order.
import { closeSync, openSync, writeSync } from 'node:fs'

const START = Date.UTC(2026, 0, 1)
const LINES_PER_SECOND = 100
const MAX_DELAY_SECONDS = 30
const PAGES = 20_000
const LINES_PER_WRITE = 10_000

const CRAWLERS = [
  'Googlebot/2.1',
  'bingbot/2.0',
  'GPTBot/1.4',
  'ClaudeBot/1.0',
  'AhrefsBot/7.0',
  'QuuxBot/1.0',
]
const SYSTEMS = ['Windows NT 10.0; Win64; x64', 'Macintosh; Intel Mac OS X 10_15_7', 'Linux; Android 10; K']

/** The same numbers in every run. */
function seeded(): (below: number) => number {
  let state = 1
  return (below) => {
    state = (state * 48_271) % 2_147_483_647
    return state % below
  }
}

const addressOf = (index: number): string => `${11 + (index >> 16)}.${(index >> 8) & 255}.${index & 255}.7`

function stampOf(second: number): string {
  const [, day, month, year, clock] = new Date(START + second * 1000).toUTCString().split(' ')
  return `${day}/${month}/${year}:${clock} +0000`
}

/** Three lines in ten are from crawlers. The rest go round `addresses` browsers, and half of those are for assets. */
export function writeLog(file: string, lines: number, addresses: number): void {
  const random = seeded()
  const descriptor = openSync(file, 'w')
  let [text, visits] = ['', 0]
  for (let line = 1; line <= lines; line++) {
    const page = `/${['blog', 'docs', 'shop', 'admin'][random(4)]}/page-${random(PAGES)}`
    const stamp = stampOf(Math.floor(line / LINES_PER_SECOND) + random(MAX_DELAY_SECONDS))
    const entry = (address: string, path: string, referrer: string, userAgent: string): string =>
      `${address} - - [${stamp}] "GET ${path} HTTP/1.1" 200 ${500 + random(50_000)} "${referrer}" "${userAgent}"\n`
    if (random(10) < 3) {
      const crawler = random(CRAWLERS.length)
      text += entry(
        `198.18.${crawler}.${random(50)}`,
        page,
        '-',
        `Mozilla/5.0 (compatible; ${CRAWLERS[crawler]})`,
      )
    } else {
      const person = visits++ % addresses
      const browser = `Mozilla/5.0 (${SYSTEMS[person % 3]}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${100 + (person % 40)}.0.0.0 Safari/537.36`
      text += random(2)
        ? entry(addressOf(person), page, 'https://www.google.com/', browser)
        : entry(addressOf(person), `/static/${random(200)}.css`, `https://example.org${page}`, browser)
    }
    if (line % LINES_PER_WRITE > 0 && line < lines) continue
    writeSync(descriptor, text)
    text = ''
  }
  closeSync(descriptor)
}
