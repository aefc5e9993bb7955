import { describe, expect, it } from 'vitest'
import { builtInCatalog } from '../../src/clients/catalog.js'
import { Classifier } from '../../src/clients/classify.js'
import { robotsToken } from '../../src/clients/client.js'
import { agentSchema } from '../../src/config/agent.js'
import { isCidr } from '../../src/config/values.js'

const entries = builtInCatalog()
const classifier = new Classifier()

describe('the catalogue', () => {
  it('holds at least 600 valid entries, each with a source', () => {
    expect(entries.length).toBeGreaterThanOrEqual(600)
    for (const entry of entries) {
      expect(agentSchema.parse(entry)).toEqual(entry)
      expect(entry.source, entry.name).toBeTruthy()
    }
  })

  it('uses each name once', () => {
    const names = entries.flatMap((entry) => [entry.name, ...(entry.aliases ?? [])]).map(robotsToken)
    expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([])
  })

  it('recognises every name and alias', () => {
    for (const { name, aliases = [] } of entries) {
      for (const product of [name, ...aliases]) {
        expect(classifier.classify(product).name).toBe(name)
        expect(classifier.classify(`Mozilla/5.0 (compatible; ${product}; 1.0)`).name).toBe(name)
      }
    }
  })

  it('names the operator of every search engine', () => {
    expect(entries.filter((entry) => entry.kind === 'search' && !entry.operator)).toEqual([])
  })

  it("fetches only over https, and lets no customer's address vouch", () => {
    const sources = entries.flatMap((entry) => [...(entry.ranges ?? []), ...(entry.signatureAgent ?? [])])
    expect(sources.filter((source) => !source.startsWith('https://') && !isCidr(source))).toEqual([])
    expect(JSON.stringify(entries)).not.toMatch(/user-triggered-fetchers\.json|googleusercontent/)
  })

  it('keeps control tokens away from real crawlers', () => {
    const controls = entries.filter((entry) => entry.controlToken).map((entry) => robotsToken(entry.name))
    expect(controls).toEqual(['applebot-extended', 'google-extended'])
    for (const { entry, tokens, fallbacks } of classifier.clients()) {
      if (entry?.controlToken) continue
      expect([...tokens, ...fallbacks].filter((token) => controls.includes(token))).toEqual([])
    }
  })

  it.each([
    ['Googlebot', [], 0],
    ['Googlebot-News', ['googlebot'], 0],
    ['Google-CloudVertexBot', ['googlebot'], 0],
    ['GoogleOther', [], 0],
    ['GoogleOther-Image', ['googleother'], 0],
    ['Storebot-Google', [], 0],
    ['Applebot', ['googlebot'], 0],
    ['bingbot', ['msnbot'], 30],
    ['YandexImages', ['yandex'], 0],
    ['Amazonbot', [], 0],
    ['SemrushBot', [], 10],
    ['Pinterestbot', [], 1],
    ['ClaudeBot', [], undefined],
  ])('%s falls back to %j and honours delays up to %s', (name, fallbacks, maxCrawlDelay) => {
    expect(classifier.named(name)?.fallbacks).toEqual(fallbacks)
    expect(classifier.named(name)?.entry?.maxCrawlDelay).toBe(maxCrawlDelay)
  })
})
