import { describe, expect, test } from 'vitest'
import { configFrom, loadProxyConfig } from '../../src/config/load.js'
import { UA } from '../support/agents.js'
import { runCli, spawnGate } from '../support/cli.js'
import { fileWith, folderWith } from '../support/files.js'
import { startOrigin } from '../support/http.js'
import { startProxy } from '../support/proxy.js'

const named = (name, routes) => startOrigin(routes, (_request, response) => response.end(name))
const at = (Host, agent = UA.chrome) => ({ agent, headers: { Host } })

test('a host goes to its own site, else the longest wildcard, else the top level', async () => {
  const [top, docs, wild, deep] = await Promise.all(
    ['top', 'docs', 'wild', 'deep'].map((name) => named(name)),
  )
  const sites = {
    '*.example.org': { origin: wild.url },
    'Docs.Example.org': { origin: docs.url },
    '*.eu.example.org': { origin: deep.url },
  }
  const { get } = await startProxy({ origin: top.url, sites })
  const hosts = [
    'DOCS.example.org.:8080',
    'a.b.example.org',
    'a.eu.example.org',
    'example.org',
    'notexample.org',
  ]
  const answers = await Promise.all(hosts.map((host) => get('/', at(host))))
  expect(answers.map(({ text }) => text)).toEqual(['docs', 'wild', 'deep', 'top', 'top'])
  expect((await get('http://a.example.org/', at('docs.example.org'))).status).toBe(400)
  expect((await (await startProxy({ sites })).get('/', at('other.example'))).status).toBe(421)
})

test('each site has its own files and policy over the shared defaults', async () => {
  const [a, b] = await Promise.all([named('a', { '/robots.txt': 'User-agent: *\nDisallow: /a' }), named('b')])
  const { get } = await startProxy({
    preset: 'no-training',
    block: { kinds: ['seo'] },
    sites: {
      'a.example': { origin: a.url },
      'b.example': { origin: b.url, preset: 'open', block: { agents: ['curl'] } },
    },
  })
  const rules = (host) =>
    Promise.all(
      [UA.gptbot, UA.ahrefs, UA.curl, UA.googlebot].map(
        async (agent) => (await get('/a', at(host, agent))).rule,
      ),
    )
  expect(await rules('a.example')).toEqual(['preset:no-training', 'block.kinds', undefined, 'robots.txt:2'])
  expect(await rules('b.example')).toEqual([undefined, 'block.kinds', 'block.agents', undefined])
})

test('a reload changes one site while another is in the middle of a download', async () => {
  let finish
  const slow = await startOrigin({}, (_request, response) => {
    response.write('first ')
    finish = () => response.end('second')
  })
  const other = await named('other')
  const { url, get, proxy } = await startProxy({ origin: slow.url })
  const download = await fetch(url)
  proxy.reconfigure(configFrom({ offline: true, sites: { 'b.example': { origin: other.url } } }))
  expect((await get('/', at('b.example'))).text).toBe('other')
  finish()
  expect(await download.text()).toBe('first second')
})

describe('in the config', () => {
  test.each([
    ['sites:\n  a.example:\n    preset: open', '3:5: sites.a.example.origin: is required'],
    [
      'sites:\n  a.example: { origin: http://a, listen: 80 }',
      '2:34: sites.a.example.listen: unknown key. Did you mean "listen" at the top level',
    ],
    [
      'sites:\n  a.example: { origin: http://a, preset: no-trainig }',
      '2:42: sites.a.example.preset: "no-trainig" is not valid',
    ],
    ['sites:\n  https://a.example: { origin: http://a }', 'is not a host such as'],
    ['sites:\n  a.example: { origin: http://a }\n  A.example: { origin: http://b }', 'names a host twice'],
    ['forwardAuth: nginx\nrobots: .', '1:14: forwardAuth: needs trustProxy'],
  ])('%j is explained', (text, message) => {
    expect(() => loadProxyConfig({ file: fileWith('a.yaml', text) })).toThrow(message)
  })

  test('a limit written short is still inherited key by key', () => {
    const limitsOf = (limits, own) => configFrom({ limits, sites: { a: { limits: own } } }).sites.a.limits
    expect(limitsOf('off', { agents: { GPTBot: '1/s' } })).toMatchObject({ crawler: 'off', other: 'off' })
    expect(limitsOf({ crawler: '1/s' }, { crawler: { burst: 3 } }).crawler).toEqual({
      rate: { count: 1, periodMs: 1000 },
      burst: 3,
    })
  })

  test("a flag beats a site's own key", () => {
    const file = fileWith('a.yaml', 'sites:\n  a.example: { origin: http://a, mode: enforce }')
    const flags = [
      { source: '--observe', path: ['mode'], value: 'observe' },
      { source: 'origin', path: ['origin'], value: 'http://top' },
    ]
    expect(loadProxyConfig({ file, flags }).config.sites['a.example']).toMatchObject({
      mode: 'observe',
      origin: { href: 'http://a' },
    })
  })

  test('start-up and explain speak of each site', async () => {
    const { url } = await named('a')
    const file = fileWith(
      'a.yaml',
      `sites:\n  a.example: { origin: "${url}", preset: no-ai }\n  b.example: { origin: "${url}" }`,
    )
    const { stderr } = await spawnGate(['--config', file])
    expect(stderr).toMatch(
      /for 2 sites\na.example \(http[\s\S]*Preset +no-ai[\s\S]*\nb.example \(http[\s\S]*no rules/,
    )
    const explain = (host) =>
      runCli(['explain', folderWith(), '/', '--agent', 'GPTBot', '--config', file, '--host', host])
    expect([(await explain('a.example')).code, (await explain('b.example')).code]).toEqual([1, 0])
  })
})
