import { expect, it } from 'vitest'
import { UA } from '../support/agents.js'
import { fileWith } from '../support/files.js'
import { FAULTS, startListServer } from '../support/list-server.js'
import { HOUR, startVerifier } from '../support/verifier.js'

async function withFile(text) {
  const file = fileWith('list', text)
  return { file, ...(await startVerifier({ blockLists: [file], offline: true })) }
}

it.each([
  ['plain lines', '# AI\nQuuxBot/1.0 # new\r\n\nGPTBot\ngptbot/2'],
  [
    'robots.txt',
    'User-agent: QuuxBot\nUser-agent: GPTBot\nDisallow: /\n\nUser-agent: ClaudeBot\nDisallow: /a\nUser-agent: *\nDisallow: /',
  ],
  ['robots.json', '{"QuuxBot": {"operator": "Quux"}, "GPTBot": {"operator": "OpenAI"}}'],
  ['a JSON array', '["QuuxBot", "GPTBot"]'],
])('reads %s', async (_format, text) => {
  const { verifier, listing, file } = await withFile(text)
  expect(verifier.listedNames()).toEqual(['QuuxBot', 'GPTBot'])
  expect([UA.unlisted, UA.gptbot, UA.claudebot].map(listing)).toEqual([file, file, undefined])
})

it('matches aliases and whole names only', async () => {
  const { listing, file } = await withFile('omgilibot\nSpider\nQuux-User')
  expect(['omgili/0.5', 'Spider/2', 'Quux-User/1.0'].map(listing)).toEqual([file, file, file])
  expect(['Baiduspider/2.0', 'Quux web spider', 'Quux-User-Helper/1'].map(listing)).toEqual([
    undefined,
    undefined,
    undefined,
  ])
})

it('spares those on whom visitors depend, says so, and does not publish them', async () => {
  const names =
    'Applebot,Googlebot 2,Yandex,facebookexternalhit,Miniflux,UptimeRobot,curl,git,Code,Mozilla,Chrome'
  const { verifier, listing, warnings } = await withFile([...names.split(','), 'GPTBot'].join('\n'))
  const spared = [
    UA.applebot,
    UA.googlebot,
    'YandexBot/3.0',
    UA.preview,
    UA.feed,
    UA.monitor,
    UA.curl,
    'git/2.43',
    'Code/1.90',
    UA.chrome,
  ]
  expect(spared.filter(listing)).toEqual([])
  expect(verifier.listedNames()).toEqual(['GPTBot'])
  expect(warnings).toEqual([expect.stringMatching(/Applebot.*block\.agents/)])
})

it('cannot put anything but names into robots.txt', async () => {
  const { verifier } = await withFile(JSON.stringify(['ABot', 'BBot', 'CBot', '*', 'X\nDisallow: /', 'a#b']))
  expect(verifier.listedNames()).toEqual(['ABot', 'BBot', 'CBot'])
})

it('changes its version when, and only when, the names change', async () => {
  const server = await startListServer('GPTBot')
  const { verifier, after, configure, listing } = await startVerifier({ blockLists: [server.url] })
  const versions = [verifier.version]
  for (const text of ['GPTBot', 'GPTBot # the same', 'GPTBot\nQuuxBot']) {
    server.serve(text)
    await after(24 * HOUR)
    versions.push(verifier.version)
  }
  expect(listing(UA.unlisted)).toBe(server.url)
  configure()
  expect([...versions, verifier.version]).toEqual([0, 1, 1, 2, 3])
})

it.each(Object.keys(FAULTS))('outlasts a server that is %s', async (fault) => {
  const server = await startListServer('QuuxBot')
  const { after, listing } = await startVerifier({
    blockLists: [server.url],
    environment: { fetchTimeoutMs: 1500 },
  })
  await after(0)
  server.serve(FAULTS[fault])
  await after(100 * HOUR)
  expect(listing(UA.unlisted)).toBe(server.url)
})

it('says when a list is missing or offline', async () => {
  const { warnings } = await startVerifier({
    blockLists: [`${fileWith('a', '')}.gone`, 'http://127.0.0.1:1/list'],
    offline: true,
  })
  expect(warnings).toEqual([
    expect.stringContaining('not used while offline'),
    expect.stringContaining('ENOENT'),
  ])
})
