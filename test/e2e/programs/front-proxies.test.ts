import { once } from 'node:events'
import { createServer } from 'node:net'
import { describe, expect, test } from 'vitest'
import { WebSocket, WebSocketServer } from 'ws'
import { UA } from '../../support/agents.js'
import * as cases from '../../support/cases.js'
import { folderWith } from '../../support/files.js'
import { CDN, caddy, nginx, nginxForBots, nginxWithPhp, traefik } from '../../support/front-proxies.js'
import { listen, send, startOrigin } from '../../support/http.js'
import { startProxy } from '../../support/proxy.js'

const { FILES, POLICY } = cases

const hostOf = ({ url }) => new URL(url).host
const startGate = (forwardAuth, origin) =>
  startProxy({ ...POLICY, forwardAuth, origin, trustProxy: ['127.0.0.1', CDN] })
const visitorOf = (url, localAddress = CDN) =>
  cases.asVisitor((path, how) => send(url, path, { ...how, localAddress }))

async function behind(front, start, routes = {}) {
  const files = Object.entries(FILES).map(([name, text]) => [`/${name}`, text])
  const origin = await startOrigin({ ...Object.fromEntries(files), ...routes }, cases.siteHandler)
  const gate = await startGate(front, origin.url)
  const url = await start(hostOf(gate), hostOf(origin))
  const get = visitorOf(url)
  // Tools are not kept waiting for a site's first copy, so a crawler goes first.
  await get('/robots.txt')
  return { origin, gate, url, get }
}

describe.each([
  ['nginx', nginx],
  ['caddy', caddy],
  ['traefik', traefik],
])('%s', (front, start) => {
  test('gives the same answers as the proxy', async () => {
    const { get } = await behind(front, start)
    // Traefik cannot copy headers from a check to the response.
    await cases.expectEveryCase(get, { terms: front !== 'traefik' })
  })

  test('logs each request once, and believes no address from a stranger', async () => {
    const { gate, url } = await behind(front, start)
    const get = visitorOf(url, '127.0.0.3')
    await get('/', { agent: UA.gptbot, host: 'law.example.org', from: '198.51.100.200' })
    expect(gate.finished.map(({ decision, status }) => [decision.from.address.text, status])).toEqual([
      ['198.51.100.1', 200],
      ['127.0.0.3', 451],
    ])
  })

  test('passes on the 421 for a host that is no site', async () => {
    const origin = await startOrigin()
    const sites = { 'example.org': { origin: origin.url } }
    const gate = await startProxy({ forwardAuth: front, sites, trustProxy: ['127.0.0.1', CDN] })
    const get = visitorOf(await start(hostOf(gate), hostOf(origin)))
    expect((await get('/', { host: 'example.org' })).status).toBe(200)
    // Traefik has no router for that host, so it never asks.
    expect((await get('/', { host: 'other.example' })).status).toBe(front === 'traefik' ? 404 : 421)
  })

  test('passes bodies and WebSockets to the origin', async () => {
    const echo = (request, response) => request.pipe(response)
    const { get, origin, url } = await behind(front, start, { '/echo': echo })
    const body = 'x'.repeat(20_000)
    expect((await get('/echo', { agent: UA.curl, method: 'POST', body })).text).toBe(body)
    new WebSocketServer({ server: origin.server }).on('connection', (socket) => socket.send('hello'))
    const socket = new WebSocket(url.replace('http', 'ws'), { headers: { Host: 'example.org' } })
    expect(String(await once(socket, 'message').then(([data]) => data))).toBe('hello')
    socket.terminate()
  })

  test('with no copy, robots.txt is the origin’s answer and crawlers get 503', async () => {
    const down = (_request, response) => response.writeHead(500).end('broken')
    const { get } = await behind(front, start, { '/robots.txt': down })
    expect(await get('/robots.txt')).toMatchObject({ status: 500, text: 'broken' })
    expect(await get('/', { agent: UA.unlisted })).toMatchObject({
      status: 503,
      rule: 'robots.txt:unavailable',
      headers: { 'retry-after': '60' },
    })
  })

  test('fails open while the gate is down, still without forged labels', async () => {
    const { get, gate } = await behind(front, start)
    await gate.proxy.close()
    const forged = { agent: UA.gptbot, method: 'POST', body: 'a', headers: { 'X-Robotgate-Kind': 'search' } }
    expect(await get('/', forged)).toMatchObject({ status: 200, text: '{}' })
    expect(await get('/robots.txt')).toMatchObject({ status: 200, text: FILES['robots.txt'] })
  })

  test('fails open while the gate is frozen', async () => {
    const origin = await startOrigin()
    const frozen = await listen(createServer())
    const get = visitorOf(await start(`127.0.0.1:${frozen}`, hostOf(origin)))
    expect(await get('/', { agent: UA.gptbot })).toMatchObject({ status: 200, text: 'page' })
  })

  test('an oversized request does not pass for a gate that is down', async () => {
    const { get, origin } = await behind(front, start)
    const headers = Object.fromEntries([...'abcdefghijkl'].map((name) => [`x-${name}`, name.repeat(7000)]))
    const { status } = await get('/', { agent: UA.gptbot, headers }).catch(() => ({ status: 'reset' }))
    expect([400, 431, 'reset']).toContain(status)
    expect(origin.requests).toEqual([])
  })
})

test('nginx for bots only keeps ordinary browsers to itself, and asks about all others', async () => {
  const { get, gate } = await behind('nginx', nginxForBots)
  const browsers = [
    UA.chrome,
    `${UA.chrome} Edg/141.0.0.0`,
    'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
    'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/141.0.0.0 Mobile Safari/537.36',
    'Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1',
  ]
  for (const agent of browsers) {
    const response = await get('/private/a', { agent, headers: { 'X-Robotgate-Kind': 'search' } })
    expect(response, agent).toMatchObject({ status: 200, text: '{}' })
  }
  expect(gate.finished).toHaveLength(1)
  for (const agent of [
    UA.gptbot,
    `${UA.chrome} GPTBot/1.4`,
    UA.chrome.replace('x64', 'x64; compatible; GPTBot'),
  ])
    expect((await get('/', { agent })).status, agent).toBe(403)
  await cases.expectPace(get)
  await cases.expectPublishedFiles(get)
})

const INDEX_PHP = `<?php
header('Content-Type: text/plain');
$path = strtok($_SERVER['REQUEST_URI'], '?');
if ($path === '/robots.txt') exit(base64_decode('${btoa(FILES['robots.txt'])}'));
if ($path === '/ai.txt' || $path === '/.well-known/tdmrep.json') { http_response_code(404); exit; }
$labels = [];
foreach ($_SERVER as $name => $value)
  if (preg_match('/^HTTP_X_ROBOTGATE_(?!REPLY)(.*)/', $name, $found)) $labels[strtolower($found[1])] = $value;
echo json_encode($labels);`

test('nginx with PHP-FPM gives the same answers, and counts a rewritten request once', async () => {
  const root = folderWith({ 'index.php': INDEX_PHP, 'ai.robots.txt': FILES['ai.robots.txt'], 'bare/a': '' })
  let gate
  const url = await nginxWithPhp(root, async (origin) => {
    gate = await startGate('nginx', origin)
    return hostOf(gate)
  })
  const get = visitorOf(url)
  await get('/robots.txt')
  await cases.expectEveryCase(get)
  // A folder with no index is nginx's own 403.
  expect(await get('/bare/', { agent: UA.curl })).toMatchObject({ status: 403, rule: undefined })
  await gate.proxy.close()
  expect((await get('/robots.txt')).text).toBe(FILES['robots.txt'])
})
