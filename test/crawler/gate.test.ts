import { expect, test } from 'vitest'
import { PRESET_NAMES } from '../../src/config/preset.js'
import { createFetch, RefusedError } from '../../src/crawler/index.js'
import { UA } from '../support/agents.js'
import { redirect } from '../support/http.js'
import { startSite } from '../support/proxy.js'

const SITE = {
  '/robots.txt':
    'User-agent: *\nDisallow: /private/\nCrawl-delay: 0.05\nContent-Signal: /paid/ ai-train=no, ai-input=no',
  '/moved': redirect('/private/b'),
}
const OPEN = ['/', '/a', '/b', '/c', '/d']
const PATHS = [...OPEN, '/paid/a', '/private/a', '/moved']
const AGENTS = ['gptbot', 'aiSearch', 'assistant', 'agent', 'googlebot', 'ahrefs', 'unlisted']
const SHUT_OUT = {
  'no-training': ['gptbot'],
  'no-bulk': ['gptbot', 'ahrefs', 'unlisted'],
  'no-ai': ['gptbot', 'aiSearch', 'assistant', 'agent'],
}

test.each(PRESET_NAMES)(
  'under %s, a crawl earns no 429 and no 403 that the files foretold',
  async (preset) => {
    const { url, finished } = await startSite(SITE, { preset })
    async function crawl(agent) {
      const get = createFetch({ userAgent: UA[agent], gapMs: 20 })
      const results = await Promise.allSettled(PATHS.map(async (path) => (await get(url + path)).text()))
      for (const { reason } of results) if (reason) expect(reason).toBeInstanceOf(RefusedError)
      const got = PATHS.filter((_, index) => results[index].status === 'fulfilled')
      const paid = ['gptbot', 'assistant', 'agent'].includes(agent) ? [] : ['/paid/a']
      expect(got, agent).toEqual(SHUT_OUT[preset]?.includes(agent) ? [] : [...OPEN, ...paid])
    }
    await Promise.all(AGENTS.map(crawl))
    // No file can name a crawler that the gate has never heard of. It is told once, and stops.
    expect(
      finished
        .filter(({ status }) => status >= 400 && status !== 404)
        .map(({ decision, status }) => [decision.client.name, status]),
    ).toEqual(preset === 'no-bulk' ? [['QuuxBot', 403]] : [])
  },
)

test('the same crawl with a plain fetch does earn 429s', async () => {
  const { url } = await startSite({ '/robots.txt': 'User-agent: *\nCrawl-delay: 60' })
  const responses = await Promise.all(
    OPEN.map((path) => fetch(url + path, { headers: { 'user-agent': UA.unlisted } })),
  )
  expect(responses.map(({ status }) => status)).toContain(429)
})
