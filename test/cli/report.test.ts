import { createHash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { HOSTILE, line, lines, VERSION_1 } from '../insight/logs.js'
import { UA } from '../support/agents.js'
import { runCli, spawnCli } from '../support/cli.js'
import { folderWith } from '../support/files.js'

const ROBOTS = 'User-agent: *\nDisallow: /private/'
const LOG = lines(3, (at) => ({ at, path: '/private/' })) + line({ agent: UA.chrome })

const report = (files, ...args) =>
  runCli(['report', ...args], { cwd: folderWith({ 'robots.txt': ROBOTS, ...files }) })

test('prints people and search engines first, and shows the first unreadable line', async () => {
  const { code, stdout } = await report({ log: `${LOG}junk\n` }, 'log', '--site', '.')
  expect(code).toBe(0)
  expect(stdout).toMatch(/^People and search engines\n +No person or search engine would be turned away/)
  expect(stdout).toMatch(/GPTBot +3 +refused +robots.txt:2 {2}Disallow: \/private\//)
  expect(stdout).toMatch(/1 line could not be read. The first is log, line 5 .*junk/)
})

test('reads gzip from standard input, and a file named twice once', async () => {
  const run = spawnCli(['report', 'log', '-', './log', '--json', '--preset', 'no-ai'], {
    cwd: folderWith({ log: LOG }),
  })
  run.child.stdin.end(gzipSync(LOG))
  expect(await run.exited).toBe(0)
  const { requests, skipped, actions } = JSON.parse(run.stdout)
  expect({ requests, skipped, actions }).toEqual({
    requests: 8,
    skipped: 0,
    actions: { allow: 2, deny: 6, limit: 0 },
  })
})

test('an empty log is a report of nothing', async () => {
  const cwd = folderWith({ log: '' })
  const { stdout } = await runCli(['report', 'log', '--json', '--html', 'out.html'], { cwd })
  expect(JSON.parse(stdout)).toMatchObject({ requests: 0, from: null, crawlers: [] })
  expect(existsSync(join(cwd, 'out.html'))).toBe(true)
})

test.each([
  [['nothing.log'], /nothing.log does not exist/],
  [['.'], /Cannot read \.: EISDIR/],
  [['log', '--html', './log'], /would be overwritten/],
  [['log', '--suggest', '--json'], /cannot be used with/],
])('%j is wrong usage', async (args, message) => {
  expect(await report({ log: LOG }, ...args)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  })
})

test.each([[[]], [['--json']], [['--suggest']], [['--evidence', 'GPTBot']]])(
  '%j cannot drive the terminal',
  async (args) => {
    const drive = '\x1b[2J\x9b\u202e'
    const log = `${lines(20, () => ({ agent: `GPTBot ${drive}`, path: `/private/${drive}` }))}${drive}\n`
    const { stdout } = await report({ log }, 'log', '--site', '.', ...args)
    expect(stdout).toContain('\\u001b[2J\\u009b\\u202e')
    expect(stdout).not.toMatch(/[^\P{Cc}\r\n]|\p{Cf}/u)
  },
)

test('evidence gives the rule of the time, its age, the proof of identity, hashes and gaps', async () => {
  const { stdout } = await report({}, VERSION_1, '--evidence', 'gptbot', '--json')
  const { requests, files, inputs, gaps } = JSON.parse(stdout)
  expect(requests.map(({ path, ruleText, violation }) => [path, ruleText, violation])).toEqual([
    ['/private/a', 'Disallow: /private/', 'no: the rule was under 24 hours old'],
    ['/new/a', undefined, 'no'],
    ['/private/c', 'Disallow: /private/', 'yes'],
    ['/new/b', 'Disallow: /new/', 'no: the rule was under 24 hours old'],
  ])
  expect(requests[2]).toMatchObject({ verifiedBy: 'range', ruleSince: '2026-03-01T00:00:00.000Z' })
  expect(files.find(({ policy }) => policy === requests[0].policy).text).toBe(`${ROBOTS}\n`)
  expect(inputs[0].sha256).toBe(createHash('sha256').update(readFileSync(VERSION_1)).digest('hex'))
  expect(gaps).toHaveLength(2)
})

test('evidence as CSV holds no formula, and accuses nobody from an access log', async () => {
  const log = line({ agent: `=HYPERLINK("x") ${HOSTILE.agent} GPTBot`, path: '/private/' })
  const { stdout } = await report({ log }, 'log', '--site', '.', '--evidence', 'GPTBot')
  expect(stdout).toContain(`"'=HYPERLINK(""x"")`)
  expect(stdout).not.toMatch(/[,;\n][ "]*[=+@-]/)
  expect(stdout).toContain('"unknown: the log does not record the rules"')
  expect(stdout.match(/^"(?:request|file|input)"/gm)).toEqual(['"request"', '"file"', '"input"'])
  expect((await report({ log }, 'log', '--evidence', 'ClaudeBot')).code).toBe(1)
})
