import { startOrigin } from './http.js'

/** A fetch that cannot leave this machine. `mirrors` maps a real URL to the loopback one that stands for it. */
export const loopbackFetch =
  (mirrors = {}) =>
  async (url, options) => {
    const target = mirrors[url] ?? url
    if (new URL(target).hostname !== '127.0.0.1') throw new Error('not on loopback')
    const response = await fetch(target, options)
    // A mirror's own URL would look like a redirect from https to http.
    return target === url ? response : new Response(response.body, response)
  }

/** The JSON in which most operators publish their ranges. */
export const prefixes = (...cidrs) =>
  JSON.stringify({
    prefixes: cidrs.map((cidr) => ({ [cidr.includes(':') ? 'ipv6Prefix' : 'ipv4Prefix']: cidr })),
  })

/** Ways for a list or key server to fail, as routes. */
export const FAULTS = {
  down: (request) => request.socket.destroy(),
  silent() {},
  stalled: (_request, response) => response.write('{"prefixes": ['),
  'cut short': (_request, response) =>
    response.writeHead(200, { 'Content-Length': 500 }).write('192.0.2.0/24\n', () => response.destroy()),
  error: 500,
  gone: 404,
  empty: '',
  'empty JSON': '{"prefixes": [], "keys": []}',
  garbage: '\u0000\u0001{{ ???',
  'a login page': '<!doctype html><title>Sign in</title>',
  huge: (_request, response) => response.end('192.0.2.1\n'.repeat(500_000)),
}

/** Serves one list at `url`. `serve` swaps it for text, a status, a handler or one of FAULTS. */
export async function startListServer(route, path = '/list') {
  const { url, routes, requests } = await startOrigin({ [path]: route })
  return { url: url + path, origin: url, requests, serve: (next) => Object.assign(routes, { [path]: next }) }
}
