import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { REORDER_LINES } from '../../src/insight/read/in-order.js'
import { line, lines, replay, START } from './logs.js'

const TAIL = '"GET /a?b=1 HTTP/1.1" 200 512 "https://ref.example/" "GPTBot/1.4"'
const PLAIN = `198.51.100.1 - - [01/Mar/2026:00:00:05 +0000] ${TAIL}`
const CADDY = {
  ts: START / 1000 + 5.25,
  duration: 0.25,
  size: 512,
  status: 200,
  request: {
    ...{
      remote_ip: '10.0.0.1',
      client_ip: '198.51.100.1',
      method: 'GET',
      host: 'example.org',
      uri: '/a?b=1',
    },
    headers: { 'User-Agent': ['GPTBot/1.4'], Referer: ['https://ref.example/'] },
  },
}
const TRAEFIK = {
  ...{ ClientHost: '198.51.100.1', RequestMethod: 'GET', RequestPath: '/a?b=1', RequestHost: 'example.org' },
  ...{ DownstreamStatus: 200, DownstreamContentSize: 512, StartUTC: '2026-03-01T00:00:05.000000123Z' },
  ...{ 'request_User-Agent': 'GPTBot/1.4', request_Referer: 'https://ref.example/' },
}

test.each([
  ['combined', PLAIN],
  ['a byte order mark and CRLF', `\ufeff${PLAIN}\r\n\r\n`],
  ['a virtual host', `example.org:443 ${PLAIN}`],
  ['an address as the virtual host', `10.0.0.1:80 ${PLAIN}`],
  ['trailing fields', `${PLAIN} "-" rt=0.003 "up stream"`],
  ['a user name with a space', PLAIN.replace('- -', '- Jo Doe')],
  ['another zone', PLAIN.replace('01/Mar/2026:00:00:05 +0000', '28/Feb/2026:20:30:05 -0330')],
  ['an ISO time', PLAIN.replace('01/Mar/2026:00:00:05 +0000', '2026-03-01T01:00:05+01:00')],
  ['gzip', gzipSync(PLAIN)],
  ['Caddy', JSON.stringify(CADDY)],
  ['Caddy with milliseconds', JSON.stringify({ ...CADDY, ts: CADDY.ts * 1000 })],
  ['Traefik', JSON.stringify(TRAEFIK)],
])('reads %s', async (_, log) => {
  const { visits, skipped } = await replay(log)
  expect(skipped).toBe(0)
  expect(visits.map(({ entry }) => entry)).toMatchObject([
    {
      ...{
        time: START + 5000,
        address: '198.51.100.1',
        method: 'GET',
        target: '/a?b=1',
        status: 200,
        bytes: 512,
      },
      ...{ userAgent: 'GPTBot/1.4', referrer: 'https://ref.example/' },
    },
  ])
})

test("undoes nginx's and Apache's escapes", async () => {
  const log = PLAIN.replace('/a?b=1', String.raw`/caf\xc3\xa9`).replace(
    'GPTBot/1.4',
    String.raw`a \"b\" \x22c\\`,
  )
  expect((await replay(log)).visits[0].entry).toMatchObject({ target: '/caf%C3%A9', userAgent: 'a "b" "c\\' })
})

test.each([
  ['nginx', String.raw`/\x22\x5Cx41\x09`, String.raw`a\x09\x5Ct`],
  ['Apache', String.raw`/\"\\x41\t`, String.raw`a\t\\t`],
])('a quote, a backslash and a tab are read alike from %s', async (_, target, agent) => {
  const { visits } = await replay(PLAIN.replace('/a?b=1', target).replace('GPTBot/1.4', agent))
  expect(visits[0].entry).toMatchObject({ target: '/"\\x41%09', userAgent: 'a\t\\t' })
})

test.each(['[', 'a]', '[a] b', '[01/Jan/2020:00:00:00 +0000]', String.raw`[a] \"`, '""'])(
  'the user name %s neither hides a request nor dates it',
  async (user) => {
    const text = PLAIN.replace('- -', `- ${user}`)
    const { visits } = await replay(`${text}\n${text}`)
    expect(visits.map(({ time }) => time)).toEqual([START + 5000, START + 5000])
  },
)

test.each([
  ['combined', PLAIN.replace('512', '9'.repeat(400))],
  ['Caddy', JSON.stringify({ ...CADDY, size: 1e308 })],
  ['Traefik', JSON.stringify({ ...TRAEFIK, DownstreamContentSize: 1e308 })],
])('an impossible size in a %s line counts as none', async (_, log) => {
  expect((await replay(log)).visits[0].bytes).toBe(0)
})

test('a trailing X-Forwarded-For counts as far as trustProxy says', async () => {
  const addressWith = async (config) =>
    (await replay(`${PLAIN.replace('198.51.100.1', '10.0.0.1')} "2001:db8::1, 10.0.0.2"`, { config }))
      .visits[0].decision.from.address.text
  expect(await addressWith({})).toBe('10.0.0.1')
  expect(await addressWith({ trustProxy: ['private'] })).toBe('2001:db8::1')
})

test.each([
  ['junk', /not a request/],
  [PLAIN.slice(0, PLAIN.indexOf('?')) + PLAIN, /not a request/],
  [`${PLAIN}\r${PLAIN}`, /several lines/],
  ['{"v":1,"type":"deci', /cut short/],
  ['{"v":1,"type":"decision","time":"2026-03-01T00:00:00Z","host":7}', /"host" is not valid/],
  ['{"v":1,"type":"Decision","time":"2026-03-01T00:00:00Z"}', /"type" is not known/],
  ['{"v":2,"type":"decision"}', /newer robotgate/],
  [PLAIN.replace('GET /a?b=1 HTTP/1.1', String.raw`\x16\x03`), /not an HTTP request/],
  [PLAIN.replace(' +0000', ''), /no zone/],
  [`access.log:${PLAIN}`, /not a request/],
  [JSON.stringify({ ...CADDY, size: undefined, msg: 'dial failed' }), /not a request/],
])('counts %s as unreadable', async (text, reason) => {
  const { requests, skipped, firstSkipped } = await replay(`${line()}${text}\n${line()}`)
  expect({ requests, skipped }).toEqual({ requests: 2, skipped: 1 })
  expect(firstSkipped).toMatchObject({ line: 2, reason: expect.stringMatching(reason) })
})

test.each([
  ['the common format', PLAIN.replace(/ "https.*/, ''), /no User-Agent/],
  ["Traefik's default", JSON.stringify({ ...TRAEFIK, 'request_User-Agent': undefined }), /no User-Agent/],
  ['what is no log', 'hello\n', /No line could be read.*line 1.*hello/],
  ['a cut gzip file', gzipSync(lines(50, (at) => ({ at }))).subarray(0, 80), /Cannot read.*unexpected end/],
])('refuses %s', async (_, log, message) => {
  await expect(replay(log)).rejects.toThrow(message)
})

test('merges files in any order, each out of order, beyond what it holds at once', async () => {
  const length = REORDER_LINES
  const part = (index) => lines(length, (n) => ({ at: index * length + n - (n % 7) * 30, agent: 'curl/8' }))
  const { visits, lines: found } = await replay([part(2), gzipSync(part(0)), part(1)])
  expect(visits).toHaveLength(3 * length)
  expect(visits.every(({ time }, index) => index === 0 || time >= visits[index - 1].time)).toBe(true)
  expect(found.late).toBe(0)
})

test('the first unreadable line is the first in the file, whatever its time', async () => {
  const broken = (at) => line({ at }).replace('GET / HTTP/1.1', '\\x16\\x03')
  const { requests, skipped, firstSkipped } = await replay(`${line()}${broken(9)}${broken(1)}junk\n`)
  expect([requests, skipped, firstSkipped.line]).toEqual([1, 3, 2])
})
