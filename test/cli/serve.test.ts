import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { dirname, join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { UA } from '../support/agents.js'
import { jsonLines, runCli, spawnGate } from '../support/cli.js'
import { fileWith } from '../support/files.js'
import { listen, startOrigin } from '../support/http.js'

const ROBOTS = 'User-agent: GPTBot\nDisallow: /\n'
const gptbot = { agent: UA.gptbot }

describe('at start', () => {
  test('it says what it found and whom it will refuse, then logs JSON', async () => {
    const origin = await startOrigin({ '/robots.txt': ROBOTS })
    const gate = await spawnGate([origin.url, '--trust-proxy', 'loopback'])
    expect(gate.stderr).toMatch(
      /robots.txt +1 rule in 1 group\n.*ai.robots.txt +none.*\n.*Refused +AI: GPTBot\n/,
    )
    await gate.get('/', { agent: UA.chrome })
    const { bytes } = await gate.get('/a?b=1', { ...gptbot, from: '198.51.100.7' })
    gate.child.kill('SIGTERM')
    expect(await gate.exited).toBe(0)

    const [policy, decision, ...rest] = gate.log()
    expect(policy).toMatchObject({ v: 1, type: 'policy', seq: 1, files: { 'robots.txt': ROBOTS } })
    expect(decision).toEqual({
      level: 30,
      time: expect.stringMatching(/^\d{4}-.*Z$/),
      v: 1,
      instance: policy.instance,
      seq: 2,
      type: 'decision',
      host: '127.0.0.1',
      method: 'GET',
      path: '/a?b=1',
      address: '198.51.100.7',
      userAgent: UA.gptbot,
      kind: 'ai-training',
      name: 'GPTBot',
      identity: 'unverified',
      action: 'deny',
      enforced: true,
      rule: 'robots.txt:2',
      reasons: ['range-unavailable'],
      policy: policy.policy,
      status: 403,
      bytes: bytes.length,
    })
    expect(rest).toEqual([])
  })

  test.each([
    ['no rules', {}, 'the site has no rules'],
    ['a file that nobody can read', { '/robots.txt': Buffer.from(ROBOTS, 'utf16le') }, 'Save it as UTF-8'],
    ['a no-break space', { '/robots.txt': 'User-agent: *\nDisallow:\u00a0/a' }, 'robots.txt:2: '],
    ['a failing file', { '/robots.txt': 500 }, 'cannot be read: status 500'],
    [
      'search engines shut out',
      { '/robots.txt': 'User-agent: *\nDisallow: /' },
      'SEARCH ENGINES: Googlebot, bingbot',
    ],
  ])('it tells of a site with %s', async (_name, routes, message) => {
    const gate = await spawnGate([], { env: { ROBOTGATE_ORIGIN: (await startOrigin(routes)).url } })
    expect(gate.stderr).toContain(message)
  })

  test('it names a port in use, and an origin that is the gate itself', async () => {
    const server = createServer()
    const address = `127.0.0.1:${await listen(server)}`
    const args = [`http://${address}`, '--listen', address]
    expect(await runCli(args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('another program is using it'),
    })
    server.close()
    expect(await runCli(args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('leads back to this gate'),
    })
  })
})

describe('reloading', () => {
  test('saving the file applies it, a bad edit keeps the old config, and no request is dropped', async () => {
    const origin = await startOrigin()
    const base = `origin: ${origin.url}\n`
    const file = fileWith('gate.yaml', base)
    const gate = await spawnGate(['--config', file])
    const statuses = new Set()
    let browsing = true
    const browser = (async () => {
      while (browsing) statuses.add((await gate.get('/', { agent: UA.chrome })).status)
    })()

    writeFileSync(`${file}.new`, `${base}block: { agents: [GPTBot] }`)
    renameSync(`${file}.new`, file)
    await gate.printed(/Reloaded/)
    expect((await gate.get('/', gptbot)).rule).toBe('block.agents')

    writeFileSync(file, `${base}blok: {}`)
    await gate.printed(/Not reloaded.*\n.*gate.yaml:2:1: blok/)
    expect((await gate.get('/', gptbot)).rule).toBe('block.agents')

    browsing = false
    await browser
    expect([...statuses]).toEqual([200])
  })

  test('SIGHUP reopens the log, and the new file gets the policy again', async () => {
    const origin = await startOrigin({ '/robots.txt': ROBOTS })
    const file = fileWith('gate.yaml', `origin: ${origin.url}\nlog: { file: gate.log }`)
    const log = join(dirname(file), 'gate.log')
    const typesIn = (path) => jsonLines(readFileSync(path, 'utf8')).map(({ type }) => type)
    const gate = await spawnGate(['--config', file])
    await gate.get('/', gptbot)
    await vi.waitFor(() => expect(typesIn(log)).toEqual(['policy', 'decision']), 10_000)
    renameSync(log, `${log}.1`)
    gate.child.kill('SIGHUP')
    await gate.printed(/Reloaded/)
    await gate.get('/', gptbot)
    await vi.waitFor(() => expect(typesIn(log)).toEqual(['policy', 'decision']), 10_000)
    expect(gate.stdout).toBe('')
  })
})

test('a full disk costs log lines and no requests', async () => {
  const origin = await startOrigin({ '/robots.txt': ROBOTS })
  const gate = await spawnGate([origin.url], { env: { ROBOTGATE_LOG_FILE: '/dev/full' } })
  expect((await gate.get('/', gptbot)).status).toBe(403)
  await gate.printed(/The log cannot be written: ENOSPC/)
  expect((await gate.get('/')).status).toBe(200)
  gate.child.kill('SIGTERM')
  expect(await gate.exited).toBe(0)
})
