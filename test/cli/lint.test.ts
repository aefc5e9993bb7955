import { expect, test } from 'vitest'
import { runCli } from '../support/cli.js'
import { fileWith, folderWith } from '../support/files.js'
import { html, startOrigin } from '../support/http.js'
import { startSite } from '../support/proxy.js'

const ROBOTS = 'User-agent: *\nDisallow: /admin/\n'

async function lint(...args) {
  const { code, stdout } = await runCli(['lint', ...args, '--json'])
  return [code, ...JSON.parse(stdout).findings.map(({ file, line, code }) => `${file}:${line} ${code}`)]
}

test('warnings fail, notes and ignored codes do not', async () => {
  const site = folderWith({
    'robots.txt': 'User-agent: *\nDisallow: /blog',
    'llms.txt': '# Site\n```\nDisallow: /sample\n```\nDisallow: /',
  })
  expect(await lint(site)).toEqual([1, 'llms.txt:5 llms-txt-as-permission', 'robots.txt:2 broad-prefix'])
  expect(await lint(site, '--ignore', 'llms-txt-as-permission')).toEqual([0, 'robots.txt:2 broad-prefix'])
})

test('the text gives place, code, line and fix, with outside text inert', async () => {
  const { stdout } = await runCli(['lint', fileWith('robots.txt', 'User-agent: *\nAlow: /\x1b[2J')])
  expect(stdout).toMatch(
    /^robots\.txt:2 {2}warning {2}unknown-directive\n.*Alow: \/\\u001b.*\n.*\n {2}Fix: .*\n\n1 warning\n$/,
  )
  expect(stdout).not.toContain('\x1b')
})

test.each([
  [['nowhere'], /not a file/],
  [['.', '--ignore', 'broad-prefx'], /Did you mean broad-prefix/],
])('%j is wrong usage', async (args, message) => {
  expect(await runCli(['lint', ...args])).toMatchObject({ code: 2, stderr: expect.stringMatching(message) })
})

test('a gate matches its own config, and a site without one does not', async () => {
  const { url, origin } = await startSite({ '/robots.txt': ROBOTS }, { preset: 'no-training' })
  const bare = await startOrigin({ '/robots.txt': ROBOTS })
  const config = fileWith('gate.yaml', `origin: ${origin.url}\npreset: no-training`)
  expect(await Promise.all([url, bare.url].map((site) => lint(site, '--config', config)))).toEqual([
    [0],
    [1, 'robots.txt:0 public-file-differs', 'robots.txt:0 not-enforced'],
  ])
})

test('--files-only asks for no page, and still sees how the file is served', async () => {
  const { url, requests } = await startOrigin({ '/robots.txt': html(ROBOTS) })
  expect(await lint(url, '--files-only')).toEqual([1, 'robots.txt:0 wrong-type'])
  expect(requests).toEqual([])
})
