import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { Classifier } from '../../src/clients/classify.js'
import { isAi, isCrawler, type Kind } from '../../src/config/kinds.js'
import { dataPath, readJsonLines } from '../support/shared-data.js'

interface Sample {
  ua: string
  kind: Kind
  name?: string
  category?: string
  ai?: boolean
}

const classifier = new Classifier()

const classified = (file: string): Sample[] =>
  readJsonLines(file).map((sample) => {
    const { kind, name } = classifier.classify(sample.ua)
    return { ...sample, kind, name }
  })

/** Prints the count as well, for the table in docs/clients.md. */
function share(label: string, samples: Sample[], test: (kind: Kind) => boolean): number {
  const count = samples.filter(({ kind }) => test(kind)).length
  console.info(`${label}: ${count} of ${samples.length}`)
  return count / samples.length
}

const isBrowser = (kind: Kind) => kind === 'browser'

describe('people', () => {
  const humans = classified('ua-humans.jsonl')

  it('are not taken for crawlers or AI', () => {
    expect(share('people bound by *', humans, isCrawler)).toBeLessThanOrEqual(1 / 5000)
    expect(humans.filter(({ kind }) => isAi(kind))).toEqual([])
  })

  it('are browsers', () => {
    expect(share('people taken for browsers', humans, isBrowser)).toBeGreaterThanOrEqual(0.97)
  })
})

it('tools, feed readers and podcast apps are not bound by *', () => {
  expect(share('tools bound by *', classified('ua-tools.jsonl'), isCrawler)).toBeLessThanOrEqual(0.01)
})

describe('bots', () => {
  const bots = classified('ua-bots.jsonl')
  const filedUnder = (pattern: RegExp) => bots.filter((bot) => !bot.ai && pattern.test(bot.category ?? ''))

  /** The lists file these under AI. */
  const notAi = {
    facebookexternalhit: 'fetches link previews',
    PetalBot: 'is a search engine',
    botify: 'is an SEO crawler',
    'SearchAtlas.com': 'is an SEO crawler',
    StorygizeBot: 'is a marketing and SEO crawler',
    'IAS crawler': 'checks the pages on which ads appear',
    SafeDNSBot: 'checks pages for abuse',
  }

  it('are not taken for browsers', () => {
    expect(share('bots taken for browsers', bots, isBrowser)).toBeLessThanOrEqual(0.01)
  })

  it('get an AI kind when listed as AI', () => {
    const listed = bots.filter((bot) => bot.ai)
    share('AI bots given an AI kind', listed, isAi)
    const others = listed.filter(({ kind }) => !isAi(kind)).map(({ name, ua }) => name ?? ua)
    expect(new Set(others)).toEqual(new Set(Object.keys(notAi)))
  })

  it('are mostly bound by * when they crawl', () => {
    expect(share('search bound by *', filedUnder(/search-engine/), isCrawler)).toBeGreaterThan(0.85)
    // The list's SEO category also holds webhook senders, link checkers and HTTP libraries.
    expect(share('SEO bound by *', filedUnder(/seo/), isCrawler)).toBeGreaterThan(0.7)
  })

  it('are mostly not bound by * when they preview or monitor', () => {
    const errands = filedUnder(/preview|monitor|feed/)
    expect(share('previews and monitors bound by *', errands, isCrawler)).toBeLessThan(0.2)
  })
})

it('knows every usable name of the ai.robots.txt list', () => {
  const names = Object.keys(JSON.parse(readFileSync(dataPath('lists', 'robots.json'), 'utf8')))
  // People send these two: Visual Studio Code itself, and OpenAI's SDKs when they call any compatible API.
  expect(names.filter((name) => !classifier.named(name))).toEqual(['Code', 'OpenAI'])
})
