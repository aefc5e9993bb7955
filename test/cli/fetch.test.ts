import { expect, test } from 'vitest'
import { UA } from '../support/agents.js'
import { runCli } from '../support/cli.js'
import { startOrigin } from '../support/http.js'

const FILES = {
  '/robots.txt': 'User-agent: *\nDisallow: /private/ # \x1b[2J\nContent-Signal: ai-train=no',
  '/gone': 404,
}

test.each([
  ['/', [], 0, 'page', /^$/],
  ['/private/', [], 1, '', /Refused: .*\n.*robots\.txt:2 {2}Disallow: \/private\/ # \\u001b/],
  ['/', ['--kind', 'ai-training'], 1, '', /robots\.txt:3/],
  ['/gone', [], 1, '', /answered 404/],
  ['/', ['--agent', UA.chrome], 2, '', /is a browser's/],
  ['/', ['--kind', 'training'], 2, '', /ai-training, ai-search/],
])('fetch %s %j exits with %i', async (path, flags, code, stdout, stderr) => {
  const { url } = await startOrigin(FILES)
  const run = await runCli(['fetch', url + path, '--agent', UA.unlisted, ...flags])
  expect(run).toEqual({ code, stdout, stderr: expect.stringMatching(stderr) })
})
