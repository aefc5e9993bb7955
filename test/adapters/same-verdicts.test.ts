// test/e2e/programs/front-proxies.test.ts puts the same cases to nginx, Caddy and Traefik.
import { expect, test } from 'vitest'
import { UA } from '../support/agents.js'
import { APPS } from '../support/apps.js'
import * as cases from '../support/cases.js'
import { startOrigin } from '../support/http.js'
import { startProxy } from '../support/proxy.js'

async function proxy({ robots: _, ...options }, handler) {
  const origin = await startOrigin({ '/robots.txt': handler, '/ai.robots.txt': handler }, handler)
  return startProxy({ ...options, origin: origin.url, trustProxy: ['loopback'] })
}

test.each([['the proxy', proxy], ...APPS])('%s answers the table of cases', async (_name, start) => {
  const get = cases.asVisitor((await start({ ...cases.POLICY, robots: cases.FILES }, cases.siteHandler)).get)
  await get('/robots.txt')
  await cases.expectEveryCase(get)
  const twoAgents = { headers: { 'User-Agent': [UA.chrome, UA.gptbot] } }
  expect((await get('/', twoAgents)).rule).toBe('preset:no-training')
})
