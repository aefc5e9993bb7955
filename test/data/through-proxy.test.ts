import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { configFrom } from '../../src/config/load.js'
import { UA } from '../support/agents.js'
import { startSite } from '../support/proxy.js'
import { dataPath, readJsonLines } from '../support/shared-data.js'

const AGENTS = {
  Googlebot: UA.googlebot,
  AhrefsBot: UA.ahrefs,
  GPTBot: UA.gptbot,
  ClaudeBot: UA.claudebot,
  CCBot: 'CCBot/2.0 (https://commoncrawl.org/faq/)',
  'OAI-SearchBot': UA.aiSearch,
  PerplexityBot: 'Mozilla/5.0 (compatible; PerplexityBot/1.0; +https://perplexity.ai/perplexitybot)',
  'ChatGPT-User': UA.assistant,
}

test('the running proxy gives crawlers the answers of real files, and a browser every path', async () => {
  const probes = readJsonLines('real-robots-expected.jsonl').filter(({ quirk }) => !quirk)
  const options = { limits: 'off', signals: false, offline: true }
  const { get, origin, proxy } = await startSite({}, options)
  const differing = []
  let compared = 0
  for (const file of new Set(probes.map((probe) => probe.file))) {
    origin.routes['/robots.txt'] = readFileSync(dataPath('real-robots', file))
    proxy.reconfigure(configFrom({ ...options, origin: origin.url }))
    await proxy.gate.load()
    for (const { agent, path, allowed } of probes.filter((probe) => probe.file === file)) {
      expect((await get(path, { agent: UA.chrome })).status, `${file} ${path}`).toBe(200)
      if (!AGENTS[agent] || path.includes('//')) continue
      compared++
      const { status } = await get(path, { agent: AGENTS[agent] })
      if ((status !== 403) !== allowed) differing.push(`${file} ${agent} ${path}`)
    }
    origin.requests.length = 0
  }
  expect(compared).toBeGreaterThan(6000)
  expect(differing).toEqual([])
})
