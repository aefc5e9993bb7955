import { expect, test } from 'vitest'
import { UA } from '../support/agents.js'
import { gateOver } from '../support/gate.js'

const forwarded = (value) => ({ 'x-forwarded-for': value })

test.each([
  ['nothing is trusted by default', {}, '127.0.0.1', forwarded('198.51.100.7'), '127.0.0.1'],
  [
    'an untrusted peer is not believed',
    { trustProxy: ['private'] },
    '203.0.113.9',
    forwarded('198.51.100.7'),
    '203.0.113.9',
  ],
  [
    'the walk starts from the right',
    { trustProxy: ['private'] },
    '10.0.0.1',
    forwarded('192.0.2.1, 198.51.100.7, 10.0.0.2'),
    '198.51.100.7',
  ],
  [
    "the site's own public edge is passed",
    { trustProxy: ['loopback', '203.0.113.9'] },
    '::1',
    forwarded('198.51.100.7, 203.0.113.9'),
    '198.51.100.7',
  ],
  [
    'a CDN is known by name',
    { trustProxy: 'cloudflare' },
    '::ffff:104.16.0.1',
    forwarded('198.51.100.7'),
    '198.51.100.7',
  ],
  [
    'ports are dropped',
    { trustProxy: ['private'] },
    '10.0.0.1',
    forwarded('198.51.100.7:4711'),
    '198.51.100.7',
  ],
  [
    'brackets are dropped',
    { trustProxy: ['private'] },
    '10.0.0.1',
    forwarded('[2001:DB8::1]:4711'),
    '2001:db8::1',
  ],
  [
    'junk ends the walk',
    { trustProxy: ['private'] },
    '10.0.0.1',
    forwarded('198.51.100.7, 0x7f.1, 10.0.0.2'),
    '10.0.0.2',
  ],
  [
    'a named header is read',
    { trustProxy: ['private'], clientHeader: 'CF-Connecting-IP' },
    '10.0.0.1',
    { 'cf-connecting-ip': '198.51.100.7', ...forwarded('192.0.2.1') },
    '198.51.100.7',
  ],
  [
    'but only from a trusted peer',
    { trustProxy: ['private'], clientHeader: 'X-Real-IP' },
    '203.0.113.9',
    { 'x-real-ip': '198.51.100.7' },
    '203.0.113.9',
  ],
  [
    'Forwarded has its own form',
    { trustProxy: ['private'], clientHeader: 'Forwarded' },
    '10.0.0.1',
    { forwarded: 'for=192.0.2.1, proto=https;For="[2001:db8::1]:4711"' },
    '2001:db8::1',
  ],
  [
    'so has CloudFront',
    { trustProxy: ['private'], clientHeader: 'CloudFront-Viewer-Address' },
    '10.0.0.1',
    { 'cloudfront-viewer-address': '2001:db8::1:443' },
    '2001:db8::1',
  ],
])('%s', async (_name, options, peer, headers, expected) => {
  const { from } = await gateOver({}, options).decide(UA.chrome, '/', { peer, headers })
  expect(from.address.text).toBe(expected)
})

test('the gate tells once of each network that hides its visitors', async () => {
  const { gate, decide } = gateOver()
  const told = []
  gate.on('shared', ({ hiddenBy }) => told.push(hiddenBy))
  for (const peer of ['198.51.100.7', '10.0.0.1', '10.0.0.2', '104.16.0.1'])
    await decide(UA.chrome, '/', { peer })
  expect(told).toEqual(['private', 'cloudflare'])
})
