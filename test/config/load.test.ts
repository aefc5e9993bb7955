import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { configFrom, loadProxyConfig } from '../../src/config/load.js'
import { jsonSchema } from '../../src/config/schema.js'
import { ROOT } from '../support/cli.js'
import { fileWith } from '../support/files.js'

const ORIGIN = 'origin: http://localhost:3000\n'
const load = (text, more) => loadProxyConfig({ file: fileWith('a.yaml', text), ...more })

function problemsIn(text, more) {
  try {
    load(text, more)
  } catch (error) {
    return error.problems.map((problem) => problem.replace(/^.*?a\.yaml:/, ''))
  }
  return []
}

test('reports every mistake at once, with line, column and the likely fix', () => {
  const text = `${ORIGIN}mode: observ
trust_proxy: [private]
kinds: [seo]
block:
  addresses: [10.0.0.0/33]
  kinds: [browser]
limits:
  crawler: { rate: 10, brust: 3 }
mode: observ
`
  expect(problemsIn(text)).toEqual([
    '3:1: trust_proxy: unknown key. Did you mean "trustProxy"?',
    '4:1: kinds: unknown key. Did you mean "kinds" under block or "kinds" under allow?',
    expect.stringMatching(/^6:15: block.addresses\[0\]: "10.0.0.0\/33" is not an address/),
    '7:11: block.kinds[0]: browser would refuse every reader of the site',
    expect.stringMatching(/^9:20: limits.crawler.rate: "10" is not a rate/),
    '9:24: limits.crawler.brust: unknown key. Did you mean "burst"?',
    '10:1: this key appears twice; merge the two',
    '10:7: mode: "observ" is not valid. Did you mean "observe"?',
  ])
})

test.each([
  ['', 'origin: is required'],
  ['- a', 'must be a set of keys, not a list'],
  ['origin: localhost:3000', 'as in http://localhost:3000'],
  ['origin: http://a.example/app', 'must have no path'],
  ['origin: http://me:secret@a.example', /^[^@]*user name or password$/],
  [`${ORIGIN}listen: example.org`, 'is not an IP address and port'],
  [`${ORIGIN}block:\n\tagents: [a]`, '3:1: indent with spaces, not tabs'],
  [`${ORIGIN}allow:\n  paths:\n    - *.pdf`, '4:7: a value that starts with * needs quotes'],
  [`${ORIGIN}block:\n  agents: *`, '3:11: a value that starts with * needs quotes'],
  [`mode:\u00a0observe\n${ORIGIN}`, '1:6: this is a no-break space'],
  [`\`\`\`yaml\n${ORIGIN}\`\`\``, '1:1: remove this Markdown fence'],
  [`${ORIGIN}limits:\n  other:\n\t\trate: 1/s\n    burst: 1`, '4:1: indent with spaces'],
  [`${ORIGIN}robots: ./missing`, 'missing does not exist'],
  [`${ORIGIN}refresh: 0s`, 'above zero'],
  [Buffer.from(`\uFEFF${ORIGIN}`, 'utf16le'), 'Save it as UTF-8'],
])('explains %j', (text, message) => {
  expect(problemsIn(text).join('\n')).toMatch(message)
})

test.each([
  [
    'a byte order mark and CRLF',
    '\uFEFForigin: http://localhost:3000/\r\nblock:\r\n  agents:\r\n    - A\r\n    - B\r\n',
  ],
  ['bare CR', 'origin: http://localhost:3000\rblock:\r  agents: [A, B]\r'],
  ['a list on one line', `${ORIGIN}block:\n  agents: A, B`],
  ['headings left blank', `${ORIGIN}allow:\nlimits:\nagents:\nblock:\n  kinds:\n  agents: [A, B]`],
  [
    'other spellings',
    `${ORIGIN}mode: Enforce\noffline: no\nrefresh: 1 min\nlisten: 8080\nblock: { agents: [" A", B] }`,
  ],
])('reads a file with %s', (_name, text) => {
  expect(load(text).config).toEqual(load(`${ORIGIN}block: { agents: [A, B] }`).config)
})

test('flags beat variables, which beat the file', () => {
  const env = {
    ROBOTGATE_LISTEN: '2',
    ROBOTGATE_TRUST_PROXY: 'private, cloudflare',
    ROBOTGATE_LIMITS_CRAWLER_BURST: '7',
    ROBOTGATE_MODE: '',
  }
  const flags = [{ source: '--listen', path: ['listen'], value: '[::1]:3' }]
  const { config } = load(
    `${ORIGIN}listen: 1\ntrustProxy: [loopback]\nmode: observe\nlimits: { crawler: { rate: 1/m } }`,
    { env, flags },
  )
  expect(config).toMatchObject({
    listen: { host: '::1', port: 3 },
    trustProxy: ['private', 'cloudflare'],
    mode: 'observe',
    limits: { crawler: { rate: { count: 1, periodMs: 60_000 }, burst: 7 } },
  })
})

test('a mistake in a variable names the variable', () => {
  expect(problemsIn(ORIGIN, { env: { ROBOTGATE_OFFLINE: 'maybe' } })).toEqual([
    'ROBOTGATE_OFFLINE: must be true or false, not "maybe"',
  ])
  const env = { ROBOTGATE_ORIGN: 'x', ROBOTGATE_PORT_80_TCP: 'x', ROBOTGATE_SERVICE_HOST: 'x' }
  expect(load(ORIGIN, { env }).warnings).toEqual([
    'ROBOTGATE_ORIGN is not a setting and is ignored. Did you mean ROBOTGATE_ORIGIN?',
  ])
})

test("a relative path starts from the config file's folder", () => {
  const { config, file } = load(`${ORIGIN}robots: .\nlog: { file: gate.log }`)
  expect([config.robots, config.log.file]).toEqual([dirname(file), join(dirname(file), 'gate.log')])
})

describe('patterns in block.agents', () => {
  const read = (agent) => configFrom({ block: { agents: [agent] } }).block.agents[0]

  test.each(['/ai|bot/', '/bot/', '/./', '/.*/', '/Evil|/', '/mobile/i'])(
    '%s matches browsers',
    (pattern) => {
      expect(() => read(pattern)).toThrow(/matches ordinary browsers, such as "Mozilla/)
    },
  )

  test.each(['/(a+)+$/', '/(z+)+/', '/(z|z)*b/', '/z.*y.*x.*w/', '/evil|(\\w+\\s?)*!/', '/\\d+\\d+\\d+z/'])(
    '%s backtracks',
    (pattern) => {
      expect(() => read(pattern)).toThrow(/can backtrack badly.*such as ".+…"/)
    },
  )

  test.each([
    ['/.*EvilScraper.*/', 'an evilscraper/1'],
    ['/^python-requests\\/\\d+\\.\\d+/', 'python-requests/2.31'],
    ['/evil.*scraper/', 'Evil web scraper'],
    [`/(${Array.from({ length: 300 }, (_, index) => `Zed${index}`).join('|')})\\/\\d+/`, 'Zed299/1'],
  ])('%s is fine', (pattern, userAgent) => {
    expect(userAgent).toMatch(read(pattern))
  })

  test.each(['Chrome', 'Mozilla/5.0', '*bot*', '/open', '/(/'])('%s is refused', (agent) => {
    expect(() => read(agent)).toThrow('block.agents[0]')
  })
})

test('the schema for editors is current (npm run schema)', () => {
  expect(JSON.parse(readFileSync(join(ROOT, 'config/robotgate.schema.json'), 'utf8'))).toEqual(jsonSchema())
})

test('the example is valid, and shows the defaults', () => {
  const { config } = loadProxyConfig({ file: join(ROOT, 'config/robotgate.yaml') })
  expect(config).toEqual(configFrom({ origin: 'http://localhost:3000' }))
})
