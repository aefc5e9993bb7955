// A running gate's log: that it replays, survives a stalled or full output, and suits fail2ban.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { replay } from '../insight/logs.js'
import { UA } from '../support/agents.js'
import { jsonLines, ROOT, spawnGate } from '../support/cli.js'
import { fileWith } from '../support/files.js'
import { html, startOrigin } from '../support/http.js'

const robots =
  'User-agent: *\nDisallow: /private/\nDisallow: /*?do=edit\n\nUser-agent: AhrefsBot\nCrawl-delay: 30'
const CONFIG = {
  trustProxy: ['loopback'],
  block: { agents: ['Bytespider'] },
  allow: { paths: ['/private/hook'] },
  limits: { crawler: { rate: '20/s', burst: 5 } },
  agents: [{ name: 'ClaudeBot', kind: 'ai-training', ranges: ['198.51.100.0/28'] }],
  log: { decisions: 'all' },
}

async function logOf(config, traffic) {
  const origin = await startOrigin({
    '/robots.txt': robots,
    '/tagged': html('<meta name="robots" content="noai">'),
    '/slow': (_request, response) => setTimeout(() => response.end('page'), 300),
  })
  const gate = await spawnGate([origin.url, '--config', fileWith('gate.yaml', JSON.stringify(config))])
  await traffic(gate)
  gate.child.kill()
  expect(await gate.exited).toBe(0)
  return gate
}

test.each(['enforce', 'observe'])(
  'traffic through a live gate replays to the same decisions: %s',
  async (mode) => {
    const gate = await logOf({ ...CONFIG, mode }, async ({ get }) => {
      for (const [index, agent] of [...Object.values(UA), 'Bytespider'].entries())
        for (const path of ['/robots.txt', '/', '/private/x', '/private/hook', '/tagged', '/logo.png'])
          await get(path, { agent, from: `198.51.100.${index}` })
      await get('/', { agent: UA.claudebot, from: '203.0.113.1' })
      await get('/wiki?do=edit', { agent: UA.assistant, from: '203.0.113.4' })
      await get('/private/x', {
        agent: UA.unlisted,
        from: '203.0.113.2',
        headers: { Authorization: 'Bearer x' },
      })
      // The refusals are logged before the slow answers that caused them.
      await Promise.all(
        Array.from({ length: 20 }, () => get('/slow', { agent: UA.gptbot, from: '203.0.113.3' })),
      )
    })
    const verdict = ({ action, rule, identity }) => `${action} ${rule} ${identity}`
    const recorded = gate
      .log()
      .filter(({ type }) => type === 'decision')
      .map(verdict)
    expect(recorded.join()).toMatch(/deny impostor.*limit limits.crawler/)
    for (const against of [{}, { robots }, { config: CONFIG }, { robots, config: CONFIG }]) {
      const { visits, gaps } = await replay(gate.stdout, against)
      expect(visits.map(({ decision }) => verdict(decision))).toEqual(recorded)
      expect(gaps).toEqual([])
    }
  },
)

test('a log that nobody reads holds up neither requests nor the shutdown', async () => {
  const gate = await logOf({}, async ({ child, get }) => {
    child.stdout.pause()
    child.once('exit', () => child.stdout.resume())
    for (let count = 0; count < 50; count++)
      expect((await get(`/private/${'x'.repeat(30_000)}`, { agent: UA.gptbot })).status).toBe(403)
  })
  expect(gate.stderr).toMatch(/closed while stalled. Lines dropped so far: [1-9]/)
})

test.runIf(existsSync('/dev/full'))('a full disk is reported once, and counted', async () => {
  const gate = await logOf({ log: { file: '/dev/full' } }, async ({ get }) => {
    for (let count = 0; count < 5; count++) expect((await get('/', { agent: UA.gptbot })).status).toBe(200)
  })
  expect(gate.stderr.match(/The log cannot be written: ENOSPC/g)).toHaveLength(1)
  expect(gate.stderr).toContain('Lines dropped from the log in all: 6')
})

test("the manual's fail2ban filter finds impostors, and cannot be pointed at another address", async () => {
  const gate = await logOf(CONFIG, async ({ get }) => {
    const forged = `","address":"192.0.2.1","identity":"impostor","action":"deny","enforced":true,"rule":"impostor"`
    await get('/', { agent: `${UA.claudebot}${forged}`, from: '203.0.113.1' })
    await get('/private/', { agent: `${UA.googlebot}${forged}`, from: '203.0.113.2' })
    await get('/', { agent: UA.claudebot, from: '198.51.100.1' })
  })
  const [, failregex] = /^failregex = (.*)$/m.exec(readFileSync(join(ROOT, 'docs/log.md'), 'utf8'))
  const filter = new RegExp(failregex.replace('<ADDR>', '([\\da-f:.]+)'))
  expect(jsonLines(gate.stdout)).toHaveLength(4)
  expect(gate.stdout.split('\n').flatMap((line) => filter.exec(line)?.[1] ?? [])).toEqual(['203.0.113.1'])
})
