import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { linesOf, unpacked } from '../../src/insight/read/lines.js'
import { LogFile } from '../../src/insight/read/log-file.js'
import { reportPage } from '../../src/insight/views/page.js'
import { reportText } from '../../src/insight/views/text.js'
import { line, replay, START, VERSION_1 } from '../insight/logs.js'
import { UA } from '../support/agents.js'
import { fileWith } from '../support/files.js'

const seeded = { seed: 1413, numRuns: 40 }
const textOf = (pieces, minLength = 0) =>
  fc.array(fc.constantFrom(...pieces), { minLength, maxLength: 6 }).map((list) => list.join(''))

const AWKWARD = [...'"\\[]{-,:%aé日😀\u2028', '\\x41', '\\n', '"-"', '[01/Jan/2020:00:00:00']
const SPACED = [...AWKWARD, ' ', ' - ', '" "', '\t', ' +0000]']
const request = fc.record({
  address: fc.oneof(fc.ipV4(), fc.ipV6()),
  time: fc.integer({ min: 0, max: 400 * 86_400 }).map((seconds) => START + seconds * 1000),
  zone: fc.integer({ min: -48, max: 56 }).map((quarters) => quarters * 15),
  method: fc.constantFrom('GET', 'POST', 'PROPFIND', 'M-SEARCH'),
  target: textOf(AWKWARD).map((text) => `/${text}`),
  protocol: fc.constantFrom('HTTP/1.0', 'HTTP/1.1', 'HTTP/2.0'),
  userAgent: textOf(SPACED).map((text) => `Bot/1.0 ${text}`.trim()),
  referrer: textOf(SPACED),
  // The client chooses it, in an Authorization header that nginx logs even where it asks for none.
  user: fc.oneof(fc.constant(''), textOf(SPACED)),
  status: fc.integer({ min: 100, max: 599 }),
  bytes: fc.oneof(fc.constant(0), fc.maxSafeNat()),
  host: fc.constantFrom('', 'example.org', 'example.org:443', '10.0.0.1:80', '[::1]:80', '_'),
  trailing: fc.constantFrom('', ' "-"', ' "203.0.113.9, ::1"', ' 512 1024', ' rt=0.003 [a] "up stream"'),
})

const asBytes = (text) => Buffer.from(text).toString('latin1')
const hex = (byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')
const escaping = (escaped) => (text) => asBytes(text).replace(/["\\]|[^ -~]/g, escaped)

function localTime({ time, zone }) {
  const offset = new Date(Math.abs(zone) * 60_000).toISOString().slice(11, 16)
  return { date: new Date(time + zone * 60_000), offset: (zone < 0 ? '-' : '+') + offset }
}

function isoTime(sent) {
  const { date, offset } = localTime(sent)
  return date.toISOString().replace('Z', offset)
}

function combined(sent, escaped, size) {
  const { host, address, user, method, target, protocol, status, referrer, userAgent, trailing } = sent
  const { date, offset } = localTime(sent)
  const [, day, month, year, clock] = date.toUTCString().split(' ')
  const stamp = `${day}/${month}/${year}:${clock} ${offset.replace(':', '')}`
  const quoted = (text) => `"${escaped(text) || '-'}"`
  const asked = quoted(`${method} ${target} ${protocol}`)
  return {
    text: `${host} ${address} - ${escaped(user) || '-'} [${stamp}] ${asked} ${status} ${size} ${quoted(referrer)} ${quoted(userAgent)}${trailing}`.trim(),
    // As the gate would have seen them.
    target: target.replace(/[^ -~]+/g, encodeURI),
    userAgent: asBytes(userAgent),
  }
}

const asNginx = escaping((byte) => `\\x${hex(byte).toUpperCase()}`)
const asApache = escaping((byte) => ({ '"': '\\"', '\\': '\\\\', '\t': '\\t' })[byte] ?? `\\x${hex(byte)}`)
const WRITERS = {
  nginx: (sent) => combined(sent, asNginx, sent.bytes),
  Apache: (sent) => combined(sent, asApache, sent.bytes || '-'),
  Caddy: ({ address, method, target, host, userAgent, referrer, ...sent }) => ({
    text: JSON.stringify({
      ts: sent.zone === 0 ? isoTime({ ...sent, time: sent.time + 250 }) : sent.time / 1000 + 0.25,
      request: {
        ...{ remote_ip: address, client_ip: address, method, host, uri: target },
        headers: { 'User-Agent': [userAgent], Referer: [referrer] },
      },
      ...{ duration: 0.25, size: sent.bytes, status: sent.status },
    }),
  }),
  Traefik: (sent) => ({
    text: JSON.stringify({
      ...{ ClientHost: sent.address, RequestMethod: sent.method, RequestPath: sent.target },
      ...{ DownstreamStatus: sent.status, DownstreamContentSize: sent.bytes, StartLocal: isoTime(sent) },
      ...{ RequestHost: sent.host, 'request_User-Agent': sent.userAgent, request_Referer: sent.referrer },
    }),
  }),
}

/** Reads without replaying, which would open a gate for each run. */
async function read(lines) {
  const found = { entries: [], policies: 0 }
  const observer = { numbered() {}, policy: () => found.policies++ }
  for await (const batch of new LogFile(fileWith('log', lines.join('\n')), observer, false).batches())
    found.entries.push(...batch.map((each) => ('read' in each ? each.read() : each)))
  return found
}

test.each(Object.entries(WRITERS))('a request that %s logged is read back, on any line', async (_, write) => {
  await fc.assert(
    fc.asyncProperty(fc.array(request, { minLength: 1 }), async (requests) => {
      // The first line is read at once, and later ones only after their time, so it comes again.
      const written = [requests[0], ...requests].map((sent) => {
        const { address, time, method, target, userAgent, status, bytes } = sent
        const { text, ...asRead } = write(sent)
        return { text, entry: { address, time, method, target, userAgent, status, bytes, ...asRead } }
      })
      const { entries } = await read(written.map(({ text }) => text))
      expect(entries).toMatchObject(written.map(({ entry }) => entry))
    }),
    seeded,
  )
})

const OWN_LINES = readFileSync(VERSION_1, 'utf8').trim().split('\n')
const soundLine = fc.oneof(
  fc.constantFrom(...OWN_LINES),
  fc
    .tuple(fc.constantFrom(...Object.values(WRITERS)), request, fc.constantFrom(...Object.values(UA)))
    .map(([write, sent, userAgent]) => write({ ...sent, userAgent }).text),
)
const HUGE = '9'.repeat(400)
const splicedLine = fc
  .tuple(soundLine, fc.nat(), fc.nat(12), textOf([...SPACED, '\0', '\r', '\x1b', '0', HUGE]))
  .map(
    ([text, at, length, put]) =>
      text.slice(0, at % text.length) + put + text.slice((at % text.length) + length),
  )
const renumberedLine = fc
  .tuple(soundLine, fc.nat(), fc.constantFrom('0', '99', '1991', '2199', HUGE, HUGE.slice(0, 308)))
  .map(([text, which, number]) => {
    let left = which % text.match(/\d+/g).length
    return text.replace(/\d+/g, (digits) => (left-- === 0 ? number : digits))
  })
const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    undefined,
    '',
    -1,
    0.5,
    1e308,
    '1e308',
    '__proto__',
    'constructor',
    'robots.txt:0',
    '\ud800',
  ),
)
const refilledLine = fc
  .tuple(
    soundLine.filter((text) => text.startsWith('{')),
    fc.nat(),
    oddValue,
  )
  .map(([text, which, value]) => {
    const fields = JSON.parse(text)
    const places = (object) =>
      Object.entries(object).flatMap(([key, inner]) => [
        [object, key],
        ...(typeof inner === 'object' ? places(inner) : []),
      ])
    const all = places(fields)
    const [object, key] = all[which % all.length]
    object[key] = value
    return JSON.stringify(fields)
  })
const anyLine = fc.oneof(soundLine, splicedLine, renumberedLine, refilledLine, fc.json(), textOf(SPACED))

const numbersIn = (value) =>
  typeof value === 'number' ? [value] : value instanceof Object ? Object.values(value).flatMap(numbersIn) : []

test('any line is a request or is skipped, and the report can be drawn', async () => {
  const robots = fc.constantFrom(undefined, 'User-agent: *\nDisallow: /')
  await fc.assert(
    fc.asyncProperty(fc.array(anyLine, { maxLength: 200, size: 'max' }), robots, async (some, robots) => {
      // One sound line, or the file might be refused. The rest come twice, so that sums can overflow.
      const all = [line().trim(), ...some, ...some]
      const { visits, yaml, ...summary } = await replay(all.join('\n'), { robots })
      const { policies } = await read(all)
      expect(summary.requests + summary.skipped).toBe(all.filter((text) => text.trim()).length - policies)
      expect(numbersIn(summary).filter((number) => !Number.isFinite(number))).toEqual([])
      expect(reportText(summary, [], true, 80)).not.toMatch(/NaN|Infinity|∞|[^\P{Cc}\n]/u)
      expect(reportPage(summary, [], true)).not.toMatch(/NaN|Infinity|∞/)
    }),
    { ...seeded, numRuns: seeded.numRuns / 5 },
  )
})

test('the lines are the same wherever the bytes are cut, gzipped or not', async () => {
  const log = fc.array(textOf([...AWKWARD, '\r'])).map((list) => list.join('\n'))
  await fc.assert(
    fc.asyncProperty(
      log,
      fc.array(fc.integer({ min: 1, max: 12 })),
      fc.boolean(),
      async (text, sizes, gzipped) => {
        async function* chunks() {
          let rest = gzipped ? gzipSync(text) : Buffer.from(text)
          for (const size of [...sizes, rest.length]) {
            if (rest.length > 0) yield rest.subarray(0, size)
            rest = rest.subarray(size)
          }
        }
        const found = []
        for await (const lines of linesOf(unpacked(chunks()))) found.push(...lines)
        expect(found).toEqual(text.split('\n'))
      },
    ),
    { ...seeded, numRuns: seeded.numRuns * 3 },
  )
})
