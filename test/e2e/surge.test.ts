import { expect, it } from 'vitest'
import { UA } from '../support/agents.js'
import { PAGE, SECRET } from '../support/browsing.js'
import { startSite } from '../support/proxy.js'

const STILL = { clock: () => 0 }

it.each([
  ['a forge', ['/*/*/commit/'], '/ann/tool/commit/3f9a', '/ann/tool/issues'],
  ['a shop', ['/*?*filter_'], '/shoes?sort=new&filter_size=9', '/shoes?sort=new'],
  ['what robots.txt disallows', 'disallowed', '/x/../search?q=1', '/about'],
])('holds a swarm to the budget on %s', async (_name, paths, costly, cheap) => {
  const routes = { '/robots.txt': 'User-agent: *\nDisallow: /search\n' }
  const { get } = await startSite(routes, { surge: [{ paths, rate: '2/s' }], secret: SECRET }, STILL)
  await get('/robots.txt')
  const visit = (path, n) => get(path, { agent: UA.chrome, headers: PAGE, from: `203.0.113.${n}` })
  const statuses = []
  for (let n = 0; n < 6; n++) statuses.push((await visit(costly, n)).status)
  expect(statuses).toEqual([200, 200, 200, 200, 403, 403])
  expect((await visit(cheap, 9)).status).toBe(200)
})

it('asks the origin who is signed in, and follows no redirect', async () => {
  const me = ({ headers }, response) =>
    response.writeHead(headers.cookie === 'session=good' ? 200 : 302, { location: '/login' }).end()
  const challenge = { signedIn: { cookie: 'session', check: '/me' } }
  const options = { surge: [{ paths: ['/'], rate: '1/h' }], challenge, secret: SECRET }
  const { get } = await startSite({ '/me': me }, options, STILL)
  const statuses = []
  for (const value of ['a', 'b', 'junk', 'good'])
    statuses.push(
      (await get('/a', { agent: UA.chrome, headers: { ...PAGE, cookie: `session=${value}` } })).status,
    )
  expect(statuses).toEqual([200, 200, 403, 200])
})

it('by default only tells the origin of a suspect', async () => {
  const { get, origin } = await startSite({}, {}, STILL)
  for (let n = 0; n < 30; n++) {
    const { status, headers } = await get(`/p/${n}`, { agent: UA.chrome, from: '203.0.113.1' })
    expect([status, headers['set-cookie']]).toEqual([200, undefined])
  }
  expect(origin.requests.at(-1).headers['x-robotgate-suspect']).toBe('no-assets, no-referrer, no-pauses')
})
