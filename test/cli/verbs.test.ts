import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { UA } from '../support/agents.js'
import { ROOT, runCli, spawnCli, spawnGate } from '../support/cli.js'
import { fileWith, folderWith } from '../support/files.js'
import { redirect, send, startOrigin } from '../support/http.js'

const ROBOTS = 'User-agent: *\nDisallow: /private/\nCrawl-delay: 5\n'

describe('explain', () => {
  test('cites the same line for a URL, a folder and a file', async () => {
    const folder = folderWith({ 'robots.txt': ROBOTS })
    const moved = await startOrigin({ '/robots.txt': ROBOTS })
    const origin = await startOrigin({ '/robots.txt': redirect(`${moved.url}/robots.txt`) })
    for (const site of [`${origin.url}/any/page`, folder, join(folder, 'robots.txt')]) {
      const { code, stdout } = await runCli(['explain', site, '/private/a', '--agent', UA.gptbot, '--json'])
      expect(code).toBe(1)
      expect(JSON.parse(stdout)).toMatchObject({
        action: 'deny',
        status: 403,
        rule: 'robots.txt:2',
        text: 'Disallow: /private/',
        name: 'GPTBot',
      })
    }
  })

  test('says in words that a request is allowed, and at what pace', async () => {
    const { code, stdout } = await runCli(['explain', fileWith('r.txt', ROBOTS), 'a', '--agent', 'ClaudeBot'])
    expect(code).toBe(0)
    expect(stdout).toMatch(/^Allowed: GET \/a\n.*ClaudeBot \(ai-training, Anthropic, unverified\)/)
    expect(stdout).toContain('1/5s, burst 2 (robots.txt:3)')
  })

  test('applies the config and the address', async () => {
    const config = fileWith('gate.yaml', 'block: { addresses: [203.0.113.0/24] }')
    const args = ['explain', folderWith(), '/', '--agent', UA.chrome, '--config', config]
    expect((await runCli(args)).code).toBe(0)
    expect(await runCli([...args, '--address', '203.0.113.9'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('block.addresses'),
    })
  })
})

test('validate passes a good file and doubts a near miss of a name', async () => {
  const cwd = folderWith({ 'robotgate.yaml': 'origin: http://a.example\nblock: { agents: [GTPBot] }' })
  expect(await runCli(['validate'], { cwd })).toEqual({
    code: 0,
    stdout: 'robotgate.yaml is valid.\n',
    stderr: expect.stringContaining('Did you mean GPTBot?'),
  })
})

test.each([
  [[], 'origin: is required'],
  [[], 'See robotgate --help'],
  [['serve', 'http://localhost:3000'], 'To run the gate: robotgate http://'],
  [['gate.yaml'], 'Did you mean --config gate.yaml?'],
  [['lint'], 'See robotgate lint --help'],
  [['expalin', '.', '/'], 'Did you mean explain?'],
  [['http://127.0.0.1:1', '--obsrve'], 'Did you mean --observe?'],
  [['http://127.0.0.1:1', '--trust-proxy', 'everyone'], '--trust-proxy: "everyone" is not an address'],
  [['validate', 'missing.yaml'], 'missing.yaml: cannot be read: there is no such file'],
  [['explain', '.', '/'], "required option '--agent"],
  [['explain', 'missing', '/', '--agent', 'a'], 'missing is not a file, a folder or a URL'],
  [['explain', 'http://127.0.0.1:1', '/', '--agent', 'a'], 'connection refused'],
])('robotgate %j is wrong usage', async (args, message) => {
  expect(await runCli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) })
})

test('npm start runs the demo, which stays up', async () => {
  const demo = spawnCli([], {
    script: join(ROOT, 'scripts/start.js'),
    env: { ROBOTGATE_LISTEN: '127.0.0.1:0' },
  })
  const [, url] = await demo.printed(/curl -i -A GPTBot (\S+)\/\n/)
  expect(demo.stdout).toMatch(/A person +\/drafts\/soup +200 served/)
  expect(demo.stdout).toMatch(/Googlebot +\/recipes\/bread +200 served/)
  expect(demo.stdout).toMatch(/GPTBot +\/ +403 refused by robots.txt:5/)
  expect(demo.stdout).toMatch(/in a hurry .*\n? *429 slowed/)
  expect((await send(url, '/', { agent: 'GPTBot' })).status).toBe(403)
})

test("a verb's help lists only the flags that it heeds", async () => {
  const flagsOf = async (verb) => (await runCli([verb, '--help'])).stdout.match(/--[a-z-]+/g)
  expect(await flagsOf('fetch')).toEqual(['--agent', '--kind', '--help'])
  expect(await flagsOf('generate')).toEqual([
    '--config',
    '--preset',
    '--host',
    '--format',
    '--site',
    '--help',
  ])
})

test('with many sites, a near miss is doubted where it is written, and no note is repeated', async () => {
  const { url: origin } = await startOrigin({ '/robots.txt': ROBOTS })
  const sites = { 'a.example': { allow: { agents: ['ClaudBot'] } }, 'b.example': { mode: 'enforce' } }
  const config = { origin, preset: 'no-training', block: { agents: ['Bytspider'] }, sites }
  const gate = await spawnGate(['--config', fileWith('gate.yaml', JSON.stringify(config))])
  await gate.printed(/^b\.example[\s\S]*Per address/m)
  expect(gate.stderr.match(/^(?:Warning: \S+|Note: refusing)/gm)).toEqual([
    'Warning: block.agents:',
    'Warning: sites.a.example.allow.agents:',
    'Note: refusing',
  ])
})
