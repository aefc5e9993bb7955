import { expect, test } from 'vitest'
import { classify } from '../../../src/index.js'
import { UA } from '../../support/agents.js'
import { runCli } from '../../support/cli.js'
import { fileWith } from '../../support/files.js'
import { startNginx } from '../../support/front-proxies.js'
import { send } from '../../support/http.js'

const OTHERS = [
  'git/2.39.5',
  'CCBot/2.0 (https://commoncrawl.org/faq/)',
  'meta-externalagent/1.1',
  'Bytespider',
]

test.each([
  ['no-training', /^ai-training$/],
  ['no-ai', /^ai-/],
])('the map for %s refuses its crawlers in real nginx, and nobody else', async (preset, refusedKinds) => {
  const { stdout } = await runCli(['generate', '--preset', preset, '--format', 'nginx'])
  const url = await startNginx(
    (address) => `include ${fileWith('map.conf', stdout)};
      server { listen ${address}; if ($robotgate_refused) { return 403; } location / { return 200; } }`,
  )
  for (const agent of [...Object.values(UA), ...OTHERS]) {
    expect((await send(url, '/', { agent })).status, agent).toBe(
      refusedKinds.test(classify(agent).kind) ? 403 : 200,
    )
    expect((await send(url, '/robots.txt', { agent })).status, agent).toBe(200)
  }
})
