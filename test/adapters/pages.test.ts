import { Readable } from 'node:stream'
import { gunzipSync, gzipSync } from 'node:zlib'
import compression from 'compression'
import express from 'express'
import { describe, expect, test, vi } from 'vitest'
import { UA } from '../support/agents.js'
import { APPS, startFastifyApp, startNodeApp } from '../support/apps.js'
import { html } from '../support/http.js'

const OPEN = { robots: 'User-agent: *\nAllow: /\n' }
const FILLER = '<p>Wörter</p>'.repeat(100_000)
const page = (head) => `<!doctype html><html><head>${head}</head><body>${FILLER}`
const CLOSED = page('<meta name="ai-usage-policy" content="none">')
const CREDITED = page('<meta name="copyright" content="Example Press">')
const REFUSED = { status: 403, rule: 'meta:ai-usage-policy', text: expect.stringMatching(/^Access denied/) }
const AI = { agent: UA.assistant }

const inPieces = (text) => Readable.from([text.slice(0, 30), ...text.slice(30).match(/.{1,9000}/gs)])

const WRITERS = {
  whole: (text) => html(text, { 'Set-Cookie': 'a=b' }),
  gzip: (text) => html(gzipSync(text), { 'Content-Encoding': 'gzip' }),
  piped: (text) => (_request, response) =>
    inPieces(text).pipe(response.setHeader('Content-Type', 'text/html')),
}

const bodyOf = ({ headers, bytes }) => String(headers['content-encoding'] ? gunzipSync(bytes) : bytes)

describe.each(APPS)('%s', (_name, start) => {
  test.each(Object.entries(WRITERS))(
    'a page written %s is refused or passed by its head',
    async (_how, write) => {
      const { get } = await start(OPEN, (request, response) =>
        write(request.url === '/closed' ? CLOSED : CREDITED)(request, response),
      )
      const refused = await get('/closed', AI)
      expect(refused).toMatchObject(REFUSED)
      expect([refused.headers['set-cookie'], refused.headers['content-encoding']]).toEqual([
        undefined,
        undefined,
      ])
      const passed = await get('/open', AI)
      expect([passed.headers['ai-copyright'], bodyOf(passed) === CREDITED]).toEqual(['Example Press', true])
      expect(bodyOf(await get('/closed', { agent: UA.chrome })) === CLOSED).toBe(true)
    },
  )

  test('a header refuses too, and the application’s repeated headers survive', async () => {
    const fields = ['X-Robots-Tag', 'noai', 'Set-Cookie', 'a=1', 'Set-Cookie', 'b=2']
    const { get } = await start(OPEN, (_request, response) =>
      response.writeHead(201, 'Made', fields).end('x'),
    )
    expect((await get('/', { agent: UA.gptbot })).rule).toBe('header:x-robots-tag')
    expect(await get('/', AI)).toMatchObject({ status: 201, headers: { 'set-cookie': ['a=1', 'b=2'] } })
  })

  test('every view of an AI client’s headers asks for a readable page and has the gate’s labels', async () => {
    const { get } = await start(OPEN, ({ headers, headersDistinct, rawHeaders }, response) =>
      response.end(JSON.stringify([headers, headersDistinct, rawHeaders])),
    )
    const headers = { 'Accept-Encoding': 'zstd, gzip', Range: 'bytes=9-', 'X-Robotgate-Name': 'Forged' }
    for (const view of JSON.parse((await get('/', { ...AI, headers })).text).map(JSON.stringify)) {
      expect(view).toContain('"gzip"')
      expect(view).toContain('"ChatGPT-User"')
      expect(view).not.toMatch(/zstd|range|Forged/i)
    }
  })

  test('an asset is counted only when it is answered with a page', async () => {
    const limits = { other: { rate: '1/h', burst: 1 } }
    const { get } = await start({ ...OPEN, limits }, (request, response) =>
      request.url === '/real.png' ? response.end('png') : html('page')(request, response),
    )
    const statuses = []
    for (const path of ['/real.png', '/real.png', '/page.png', '/page.png', '/real.png'])
      statuses.push((await get(path, { agent: UA.curl, from: '198.51.100.1' })).status)
    expect(statuses).toEqual([200, 200, 200, 429, 200])
  })
})

test.each(['before', 'after'])('compression may come %s the gate', async (place) => {
  const { get } = await startNodeApp(OPEN, (gate) =>
    express()
      .use(place === 'before' ? [compression(), gate] : [gate, compression()])
      .get('/closed', (_request, response) => response.send(CLOSED))
      .get('/whole', (_request, response) => response.send(CREDITED))
      .get('/piped', (_request, response) => inPieces(CREDITED).pipe(response.type('html'))),
  )
  const how = { ...AI, headers: { 'Accept-Encoding': 'gzip' } }
  expect(await get('/closed', how)).toMatchObject(REFUSED)
  for (const path of ['/whole', '/piped']) {
    const response = await get(path, how)
    expect([response.headers['content-encoding'], bodyOf(response) === CREDITED], path).toEqual([
      'gzip',
      true,
    ])
  }
})

test('a held page looks sent to the application, and its callbacks are called', async () => {
  const seen = []
  const { get } = await APPS[0][1](OPEN, (_request, response) => {
    response.setHeader('Content-Type', 'text/html').write('<head>', () => {
      seen.push(response.headersSent)
      response.end('<title>é', 'latin1', () => seen.push(response.writableEnded))
    })
  })
  expect((await get('/', AI)).bytes.toString('latin1')).toBe('<head><title>é')
  await vi.waitFor(() => expect(seen).toEqual([true, true]))
})

test('Fastify’s own sending is checked, and a refused stream is destroyed', async () => {
  const stream = new Readable({ read() {} })
  stream.push(CLOSED)
  const { get } = await startFastifyApp(OPEN, (app, guard) => {
    guard(app).get('/stream', (_request, reply) => reply.type('text/html').send(stream))
    app.get('/gzip', async (_request, reply) => {
      reply.type('text/html').header('Content-Encoding', 'gzip').send(gzipSync(CREDITED))
    })
  })
  expect(await get('/stream', AI)).toMatchObject(REFUSED)
  await vi.waitFor(() => expect(stream.destroyed).toBe(true))
  expect(bodyOf(await get('/gzip', AI)) === CREDITED).toBe(true)
})
