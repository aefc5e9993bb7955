// Real programs through the real command, on a site that tells every crawler to stay out.
import { execFile, spawn } from 'node:child_process'
import { createHash, randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createReadStream, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocket, WebSocketServer } from 'ws'
import { UA } from '../../support/agents.js'
import { launchChromium } from '../../support/chromium.js'
import { spawnGate } from '../../support/cli.js'
import { fileWith, folderWith } from '../../support/files.js'
import { html, startOrigin } from '../../support/http.js'

const ENV = { ...process.env, no_proxy: '*', GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' }

const run = async (program, args, cwd = undefined) =>
  (await promisify(execFile)(program, args, { cwd, env: ENV })).stdout
const digest = (bytes) => createHash('sha256').update(bytes).digest('hex')

async function startClosedSite(handler = undefined) {
  const origin = await startOrigin({ '/robots.txt': 'User-agent: *\nDisallow: /\n' }, handler)
  const gate = await spawnGate([origin.url, '--offline'])
  expect((await gate.get('/', { agent: UA.gptbot })).rule).toBe('robots.txt:2')
  return { origin, url: gate.url }
}

const echoOn = ({ server }) =>
  new WebSocketServer({ server }).on('connection', (peer) =>
    peer.on('message', (data, binary) => peer.send(data, { binary })),
  )

/** A folder that holds `repo.git`, with one commit of this file. */
async function repositoryOf(content) {
  const root = folderWith({ 'work/data.bin': content })
  const git = (...args) =>
    run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args], join(root, 'work'))
  await git('init')
  await git('add', '.')
  await git('commit', '-m', 'Add data')
  await git('clone', '--bare', '.', '../repo.git')
  await git('-C', '../repo.git', 'update-server-info')
  return root
}

const dumbServer = (root) => (request, response) =>
  createReadStream(join(root, request.url.split('?')[0]))
    .on('error', () => response.writeHead(404).end())
    .pipe(response)

/** git's own CGI program. */
const smartServer = (root) => async (request, response) => {
  const [path, query = ''] = request.url.split('?')
  const backend = spawn('git', ['http-backend'], {
    env: {
      ...ENV,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'],
      REQUEST_METHOD: request.method,
      PATH_INFO: path,
      QUERY_STRING: query,
      CONTENT_TYPE: request.headers['content-type'],
    },
  })
  request.pipe(backend.stdin)
  const output = await buffer(backend.stdout)
  const end = output.indexOf('\r\n\r\n')
  response.writeHead(200, output.toString('latin1', 0, end).split(/\r\n|: /))
  response.end(output.subarray(end + 4))
}

test.each([
  ['smart', smartServer, '/repo.git/git-upload-pack'],
  ['dumb', dumbServer, '/repo.git/HEAD'],
])('git clones over the %s protocol', async (_name, serverFor, telltale) => {
  const content = randomBytes(3_000_000)
  const { origin, url } = await startClosedSite(serverFor(await repositoryOf(content)))
  const clone = folderWith()
  await run('git', ['clone', `${url}/repo.git`, clone])
  expect(digest(readFileSync(join(clone, 'data.bin')))).toBe(digest(content))
  expect(origin.requests.map((request) => request.url)).toContain(telltale)
})

test.each([
  ['a length', [], { expect: '100-continue', 'content-length': '50000000' }],
  ['chunks', ['--header', 'Transfer-Encoding: chunked'], { 'transfer-encoding': 'chunked' }],
  ['--http2', ['--http2'], { 'content-length': '50000000' }],
])('curl uploads 50 MB with %s', async (_name, flags, headers) => {
  const content = randomBytes(50_000_000)
  const { origin, url } = await startClosedSite(async (request, response) =>
    response.end(digest(await buffer(request))),
  )
  const answer = await run('curl', ['-sS', ...flags, '--upload-file', fileWith('upload', content), url])
  expect(answer).toBe(digest(content))
  expect(origin.requests[0].headers).toMatchObject(headers)
})

test('curl --http2 gets a page over HTTP/1.1', async () => {
  const { url } = await startClosedSite()
  expect(await run('curl', ['-sS', '--http2', '--write-out', ' %{http_version}', url])).toBe('page 1.1')
})

test('a WebSocket carries messages both ways', async () => {
  const { origin, url } = await startClosedSite()
  echoOn(origin)
  const socket = new WebSocket(url.replace('http', 'ws'))
  onTestFinished(() => socket.terminate())
  await once(socket, 'open')
  const message = randomBytes(1_000_000)
  socket.send(message)
  expect(digest((await once(socket, 'message'))[0])).toBe(digest(message))
})

test('Chromium loads a page of 600 images, and opens a WebSocket', async () => {
  const images = Array.from({ length: 600 }, (_, index) => `<img src="/${index}.svg">`)
  const { origin, url } = await startClosedSite((_request, response) =>
    response
      .writeHead(200, { 'Content-Type': 'image/svg+xml' })
      .end('<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'),
  )
  origin.routes['/'] = html(`<!doctype html>${images.join('')}`)
  echoOn(origin)
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ userAgent: UA.chrome })
  await page.goto(url, { timeout: 120_000 })
  expect(await page.evaluate('[...document.images].filter((image) => image.naturalWidth === 7).length')).toBe(
    600,
  )
  const echo = await page.evaluate(`new Promise((resolve, reject) => {
    const socket = new WebSocket('ws://' + location.host)
    socket.onopen = () => socket.send('hello')
    socket.onmessage = ({ data }) => resolve(data)
    socket.onerror = reject
  })`)
  expect(echo).toBe('hello')
  expect(origin.requests[0].headers['x-robotgate-kind']).toBe('browser')
})
