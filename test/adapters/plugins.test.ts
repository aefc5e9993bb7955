import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { connect } from 'node:http2'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import express from 'express'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import robotgate from '../../src/adapters/node.js'
import { createGate } from '../../src/index.js'
import { UA } from '../support/agents.js'
import { APPS, startFastifyApp, startNodeApp } from '../support/apps.js'
import { jsonLines, ROOT, runCli } from '../support/cli.js'
import { fileWith, folderWith } from '../support/files.js'
import { listen, send, startOrigin } from '../support/http.js'

const robots = 'User-agent: *\nDisallow: /shop/private\n'
const BOT = { agent: UA.unlisted, from: '198.51.100.1' }
const hello = (_request, response) => response.end('hello')

describe.each(APPS)('%s', (_name, start) => {
  test.each([
    ['a string', () => robots],
    ['a folder', () => folderWith({ 'robots.txt': robots })],
    ['a URL', async () => (await startOrigin({ '/robots.txt': robots })).url],
  ])('reads the rules from %s', async (_source, source) => {
    const { get } = await start({ robots: await source() }, hello)
    expect((await get('/shop/private', BOT)).rule).toBe('robots.txt:2')
    expect((await get('/robots.txt', BOT)).text).toBe(robots)
    expect((await get('/shop', BOT)).text).toBe('hello')
  })

  test('logs what was sent, and has written it all once it is closed', async () => {
    const file = join(folderWith(), 'log')
    const { get, close } = await start({ robots, log: { file } }, hello)
    await get('/shop', BOT)
    await get('/shop/private', BOT)
    await get('/shop', { agent: UA.curl, from: BOT.from })
    await close()
    expect(jsonLines(readFileSync(file, 'utf8'))).toMatchObject([
      { type: 'policy', files: { 'robots.txt': robots } },
      { type: 'decision', action: 'allow', status: 200, bytes: 5, address: BOT.from },
      { type: 'decision', action: 'deny', status: 403, rule: 'robots.txt:2' },
    ])
  })

  test('each site has its own files, and a host that is no site gets 421', async () => {
    const sites = { 'a.test': { robots }, '*.b.test': { robots: 'User-agent: *\nDisallow: /' } }
    const { get } = await start({ sites }, hello)
    const status = async (Host) => (await get('/shop', { ...BOT, headers: { Host } })).status
    expect([await status('a.test'), await status('x.b.test'), await status('c.test')]).toEqual([
      200, 403, 421,
    ])
  })
})

test('the URL may be the application’s own', async () => {
  const server = createServer()
  const url = `http://127.0.0.1:${await listen(server)}`
  const gate = robotgate({ robots: url, offline: true, trustProxy: 'loopback', log: { decisions: 'none' } })
  onTestFinished(gate.close)
  server.on('request', express().use(gate, express.static(folderWith({ 'robots.txt': robots }))))
  expect((await send(url, '/shop/private', BOT)).rule).toBe('robots.txt:2')
})

test('under a mounted router it judges the whole URL, and the application gets the verdict', async () => {
  const router = (gate) => express.Router().use(gate, (request, response) => response.json(request.robotgate))
  const { get } = await startNodeApp({ robots }, (gate) => express().use('/shop', router(gate)))
  expect((await get('/shop/private', BOT)).status).toBe(403)
  expect(JSON.parse((await get('/shop/a', BOT)).text)).toMatchObject({ action: 'allow', name: 'QuuxBot' })
})

describe('the Fastify plugin', () => {
  const verdict = async (request) => request.robotgate ?? 'unguarded'

  test('covers 404s, rewritten URLs and routes of other plugins, earlier or later', async () => {
    const build = async (app, guard) => {
      await app.register(async (child) => child.get('/early', verdict), { prefix: '/shop/private' })
      await guard(app)
      app.register(async (child) => child.get('/late', verdict), { prefix: '/shop/private' })
    }
    const rewriteUrl = ({ url }) => url.replace('/shop/private/old', '/new')
    const { get, app } = await startFastifyApp({ robots }, build, { rewriteUrl })
    for (const name of ['early', 'late', 'missing', 'old'])
      expect((await get(`/shop/private/${name}`, BOT)).status, name).toBe(403)
    expect((await get('/missing', BOT)).status).toBe(404)
    const inject = (agent) => app.inject({ url: '/shop/private/late', headers: { 'user-agent': agent } })
    expect((await inject(UA.curl)).json()).toMatchObject({ action: 'allow', kind: 'tool' })
    expect((await inject(UA.unlisted)).statusCode).toBe(403)
  })

  test('inside a plugin it guards only that plugin', async () => {
    const { get } = await startFastifyApp({ robots }, (app, guard) => {
      app.register(async (child) => void guard(child).get('/shop/private/in', verdict))
      app.get('/shop/private/out', verdict)
    })
    expect((await get('/shop/private/in', BOT)).status).toBe(403)
    expect((await get('/shop/private/out', BOT)).text).toBe('unguarded')
  })

  test('works over HTTP/2', async () => {
    const page = (_request, reply) => reply.type('text/html').send('<meta name="robots" content="noai">')
    const build = (app, guard) => void guard(app).get('/', page)
    const { port } = await startFastifyApp({ sites: { 'a.test': { robots } } }, build, { http2: true })
    const session = connect(`http://127.0.0.1:${port}`)
    async function status(agent) {
      const stream = session.request({
        ':authority': 'a.test',
        'user-agent': agent,
        'x-forwarded-for': BOT.from,
      })
      return (await once(stream.resume(), 'response'))[0][':status']
    }
    expect([await status(UA.gptbot), await status(UA.assistant)]).toEqual([403, 200])
    session.destroy()
  })
})

test.each([
  [{ robots, listen: 80 }, 'listen: is only for the robotgate command'],
  [{ sites: { 'a.test': { robots, mounts: [] } } }, 'sites.a.test.mounts: is only for the robotgate command'],
  [{ robots: { robots } }, 'robots: must be a string, or the text of'],
  [{ robots, prest: 'open' }, 'Did you mean "preset"?'],
  [undefined, 'set origin or robots'],
])('%j is rejected', (options, message) => {
  expect(() => robotgate(options)).toThrow(message)
  expect(() => createGate(options)).toThrow(message)
})

test('createGate takes texts and sites, and a site inherits the top level’s text', async () => {
  const gate = createGate({
    offline: true,
    robots: { 'ai.robots.txt': 'User-agent: *\nAI-Disallow: /' },
    sites: { 'Own.test': { robots: '' }, 'heir.test': { signals: false } },
  })
  onTestFinished(gate.close)
  const rule = async (host) =>
    (await gate.decide({ url: '/', headers: { host, 'user-agent': UA.gptbot } })).rule
  expect(await Promise.all(['other.test', 'heir.test', 'own.test'].map(rule))).toEqual([
    'ai.robots.txt:2',
    'ai.robots.txt:2',
    undefined,
  ])
})

test('a fault in the gate lets the request through, with a warning', async () => {
  const warnings = vi.spyOn(process, 'emitWarning').mockImplementation(() => {})
  onTestFinished(() => warnings.mockRestore())
  const { get } = await startNodeApp({ robots }, (gate) => (request, response) => {
    request.originalUrl = 7
    gate(request, response, () => hello(request, response))
  })
  expect((await get('/shop/private', BOT)).text).toBe('hello')
  expect(warnings).toHaveBeenCalledWith(expect.stringContaining('let through'), 'RobotgateWarning')
})

test('the middleware loads no Fastify, and keeps no process alive though it is never closed', async () => {
  const script = fileWith(
    'app.mjs',
    `import { createServer, get } from 'node:http'
     import { createRequire } from 'node:module'
     import robotgate from '${pathToFileURL(join(ROOT, 'dist/adapters/node.js'))}'
     const gate = robotgate({ robots: 'User-agent: *\\nDisallow: /', offline: true })
     const server = createServer((request, response) => gate(request, response)).listen(0, '127.0.0.1', () =>
       get({ host: '127.0.0.1', port: server.address().port, agent: false, headers: { 'user-agent': 'GPTBot' } },
         (response) => response.resume().on('end', () => server.close())))
     if (Object.keys(createRequire(import.meta.url).cache).some((file) => /node_modules.fastify/.test(file)))
       process.exitCode = 1`,
  )
  const { code, stdout } = await runCli([], { script })
  expect([code, jsonLines(stdout).at(-1).status]).toEqual([0, 403])
})
