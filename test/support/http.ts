import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

/** Listens on a free loopback port until the test ends. Resolves to the port. */
export async function listen(server) {
  const sockets = new Set()
  server.on('connection', (socket) => sockets.add(socket))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  return server.address().port
}

const POLICY_PATHS = [
  '/robots.txt',
  '/ai.robots.txt',
  '/robots-ai.txt',
  '/ai.txt',
  '/.well-known/tdmrep.json',
]

/**
 * An origin. `routes` maps a target to text, a status or a handler, and may be changed later. Other policy
 * files are 404, and anything else goes to `otherwise`. `requests` leaves out the gate's own `fetches`.
 */
export async function startOrigin(routes = {}, otherwise = (_request, response) => response.end('page')) {
  const requests = []
  const fetches = []
  const server = createServer({ maxHeaderSize: 128 * 1024 }, (request, response) => {
    ;(request.headers['x-robotgate-fetch'] ? fetches : requests).push(request)
    const route = routes[request.url] ?? (POLICY_PATHS.includes(request.url) ? 404 : otherwise)
    if (typeof route === 'function') route(request, response)
    else if (typeof route === 'number') response.writeHead(route).end()
    else response.writeHead(200, { 'Content-Type': 'text/plain' }).end(route)
  })
  return { url: `http://127.0.0.1:${await listen(server)}`, server, routes, requests, fetches }
}

/** One request with its target sent as written. `from` goes into X-Forwarded-For. */
export async function send(url, path, { agent, from, method, headers, body, localAddress } = {}) {
  const outgoing = request(url, {
    agent: false,
    path,
    method,
    localAddress,
    headers: { ...(agent && { 'User-Agent': agent }), ...(from && { 'X-Forwarded-For': from }), ...headers },
  })
  const [response] = await once(outgoing.end(body), 'response')
  const bytes = await buffer(response)
  const { statusCode: status, headers: received } = response
  return { status, headers: received, bytes, text: bytes.toString(), rule: received['x-robotgate-rule'] }
}

export const html =
  (body, headers = {}) =>
  (_request, response) =>
    response.writeHead(200, { 'Content-Type': 'text/html', ...headers }).end(body)

export const redirect = (location) => (_request, response) => response.writeHead(301, { location }).end()
