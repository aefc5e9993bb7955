// Visitors are made by counting, not by chance, so every run sends the same requests.
import { readFileSync } from 'node:fs'
import { ROBOTS_FILE } from '../support/workspace.js'
import { AI_NAMES } from './blocklist.js'

/** The header lines that one of many similar clients sends. */
export type Visitor = (index: number) => string[]

const pick = <T>(items: readonly T[], index: number): T => items[index % items.length] as T

const WEBKIT = 'AppleWebKit/537.36 (KHTML, like Gecko)'
const WINDOWS = 'Windows NT 10.0; Win64; x64'

function chromium(system: string, platform: string, variant: number, suffix = ''): string[] {
  const major = 125 + (variant % 25)
  const mobile = platform === 'Android'
  const safari = `${mobile ? 'Mobile ' : ''}Safari/537.36`
  return [
    `User-Agent: Mozilla/5.0 (${system}) ${WEBKIT} Chrome/${major}.0.${6400 + variant}.${variant % 200} ${safari}${suffix}`,
    `Sec-CH-UA: "Chromium";v="${major}", "Not_A Brand";v="24"`,
    `Sec-CH-UA-Mobile: ?${Number(mobile)}`,
    `Sec-CH-UA-Platform: "${platform}"`,
  ]
}

function firefox(variant: number): string[] {
  const version = `${120 + (variant % 30)}.0`
  return [`User-Agent: Mozilla/5.0 (${WINDOWS}; rv:${version}) Gecko/20100101 Firefox/${version}`]
}

function iphone(variant: number): string[] {
  const version = `${17 + (variant % 2)}.${variant % 7}`
  const system = `iPhone; CPU iPhone OS ${version.replace('.', '_')}_${variant % 3} like Mac OS X`
  return [
    `User-Agent: Mozilla/5.0 (${system}) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/${version} Mobile/15E148 Safari/604.1`,
  ]
}

const BROWSERS: Visitor[] = [
  (variant) => chromium(WINDOWS, 'Windows', variant),
  (variant) => chromium(WINDOWS, 'Windows', variant, ` Edg/${125 + (variant % 25)}.0.0.0`),
  (variant) => chromium('Macintosh; Intel Mac OS X 10_15_7', 'macOS', variant),
  (variant) => chromium(`Linux; Android ${12 + (variant % 5)}; SM-A${100 + variant}B`, 'Android', variant),
  (variant) => chromium(`Linux; Android 15; Pixel ${6 + (variant % 4)}`, 'Android', variant),
  firefox,
  iphone,
]

/** About 4,000 User-Agents. */
export const person: Visitor = (index) => [
  ...pick(BROWSERS, index)(Math.floor(index / BROWSERS.length) % 800),
  'Accept: text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,*/*;q=0.8',
  'Accept-Encoding: gzip, deflate, br, zstd',
  `Accept-Language: ${pick(['en-US,en;q=0.9', 'de-DE,de;q=0.9,en;q=0.8', 'ja,en;q=0.9'], index)}`,
  'Upgrade-Insecure-Requests: 1',
  'Sec-Fetch-Site: same-origin',
  'Sec-Fetch-Mode: navigate',
  'Sec-Fetch-User: ?1',
  'Sec-Fetch-Dest: document',
  'Referer: https://shop.example/',
  `Cookie: visitor=${index.toString(16).padStart(32, 'a')}; theme=dark`,
]

const robots = readFileSync(ROBOTS_FILE, 'utf8')
const BANNED = AI_NAMES.filter((name) => robots.includes(`User-agent: ${name}\n`))

/** About 4,000 User-Agents, which both the robots.txt and the blocklist refuse. */
export const bannedCrawler: Visitor = (index) => {
  const product = `${pick(BANNED, index)}/1.${Math.floor(index / BANNED.length) % 270}`
  return [
    `User-Agent: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ${product}; +https://crawler.example/about)`,
    'Accept: */*',
    'Accept-Encoding: gzip, br, deflate',
  ]
}

/** An AI client that the site lets in, so its pages are read before they leave. */
export const welcomeAssistant: Visitor = (index) => [
  `User-Agent: Mozilla/5.0 ${WEBKIT} (compatible; MistralAI-User/1.${index % 4000}; +https://docs.mistral.ai/robots)`,
  'Accept: */*',
  'Accept-Encoding: gzip, br, deflate',
]
