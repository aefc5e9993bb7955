// The gate's end of the protocol. test/e2e/programs/front-proxies.test.ts has the real proxies at the other.
import { describe, expect, test } from 'vitest'
import { plainReply } from '../../src/gate/replies.js'
import { packForNginx } from '../../src/server/nginx-reply.js'
import { UA } from '../support/agents.js'
import { folderWith } from '../support/files.js'
import { startProxy } from '../support/proxy.js'

const ORIGINAL = (target) => ({ 'X-Original-Method': 'GET', 'X-Original-URI': target })
const FORWARDED = (target) => ({ 'X-Forwarded-Method': 'GET', 'X-Forwarded-Uri': target })

async function startChecker(forwardAuth, options = {}) {
  const robots = folderWith({ 'robots.txt': 'User-agent: *\nDisallow: /private\n' })
  const gate = await startProxy({ forwardAuth, robots, trustProxy: ['loopback'], ...options })
  const ask = (headers, path = '/check') =>
    gate.get(path, { agent: UA.unlisted, headers: { 'X-Forwarded-Host': 'example.org', ...headers } })
  return { ...gate, ask }
}

describe.each([
  ['nginx', ORIGINAL, FORWARDED],
  ['caddy', FORWARDED, ORIGINAL],
  ['traefik', FORWARDED, ORIGINAL],
])('checks from %s', (front, own, foreign) => {
  test('are judged by its own headers, whatever path they come to', async () => {
    const { ask } = await startChecker(front)
    for (const path of ['/', '/private', '/robots.txt', '/.robotgate/check?a=b']) {
      expect((await ask({ ...own('/private'), ...foreign('/') }, path)).rule, path).toBe('robots.txt:2')
      expect(await ask({ ...own('/'), ...foreign('/private') }, path), path).toMatchObject({
        status: 204,
        headers: {
          'x-robotgate-kind': 'crawler',
          'x-robotgate-name': 'QuuxBot',
          'cache-control': 'no-store',
        },
      })
    }
  })

  test('are refused without those headers, which the reply names', async () => {
    const { ask } = await startChecker(front)
    const { status, text } = await ask(foreign('/'))
    expect(status).toBe(400)
    for (const name of Object.keys(own('/'))) expect(text).toContain(name.toLowerCase())
  })

  test('are refused from a peer that is not trusted, though it is private', async () => {
    const { ask, finished } = await startChecker(front, { trustProxy: ['192.0.2.1'] })
    for (const path of ['/check', '/.robotgate/reply'])
      expect(await ask(own('/'), path)).toMatchObject({ status: 403, rule: 'trustProxy' })
    expect(finished).toEqual([])
  })

  test('leave robots.txt to the origin under a config that could not deliver it', async () => {
    const { ask } = await startChecker(front)
    expect((await ask(own('/robots.txt'))).status).toBe(204)
    expect((await ask(own('/robots.txt'), '/.robotgate/check')).status).not.toBe(204)
  })

  test('cannot collect anything but a robots file', async () => {
    const { ask } = await startChecker(front)
    const headers = { ...own('/private'), 'X-Robotgate-Reply': 'file' }
    expect((await ask(headers, '/.robotgate/reply?url=/private')).status).toBe(400)
  })
})

test('another instance can unpack a reply for nginx', async () => {
  const { ask } = await startChecker('nginx', { refusal: { status: 451 } })
  const { status, headers } = await ask(ORIGINAL('/private'))
  expect(status).toBe(403)
  const other = await startChecker('nginx')
  const reply = await other.ask({ 'X-Robotgate-Reply': headers['x-robotgate-reply'] }, '/.robotgate/reply')
  expect(reply).toMatchObject({
    status: 451,
    rule: 'robots.txt:2',
    text: expect.stringMatching(/^Access denied/),
  })
})

test.each(['', 'junk', btoa('[200,{},""]'), btoa('[403,[],1]')])('%j is not unpacked', async (packed) => {
  const { ask } = await startChecker('nginx')
  expect((await ask({ 'X-Robotgate-Reply': packed }, '/.robotgate/reply')).status).toBe(400)
})

test('a reply that would overflow nginx’s buffer becomes a short refusal', () => {
  const { status, headers } = packForNginx(
    plainReply(403, Buffer.alloc(50_000), { 'X-Robotgate-Rule': 'surge' }),
  )
  expect([status, headers['X-Robotgate-Rule']]).toEqual([403, 'surge'])
  expect(JSON.stringify(headers).length).toBeLessThan(1000)
})
