import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parseRobots } from '../../src/robots/robots-file.js'
import { dataPath, readJsonLines } from '../support/shared-data.js'

test("passes every standard case of Google's conformance suite", () => {
  const cases = readJsonLines('robots-conformance.jsonl').filter(({ kind }) => kind === 'standard')
  const failed = cases.filter(
    ({ robots_b64, agent, url, allowed }) =>
      parseRobots(Buffer.from(robots_b64, 'base64')).check(agent, url).allowed !== allowed,
  )
  expect(cases).toHaveLength(377)
  expect(failed.map(({ id }) => id)).toEqual([])
})

const probes = readJsonLines('real-robots-expected.jsonl')
const files = new Map()

function agreesWithGoogle({ file, agent, path, allowed }) {
  if (!files.has(file)) files.set(file, parseRobots(readFileSync(dataPath('real-robots', file))))
  return files.get(file).check(agent, path).allowed === allowed
}

test('agrees with Google on real files wherever readings do not differ', () => {
  const plain = probes.filter(({ quirk }) => !quirk)
  expect(plain).toHaveLength(9545)
  expect(plain.filter((probe) => !agreesWithGoogle(probe))).toEqual([])
})

test.each([
  ['key-typo', true],
  ['missing-colon', true],
  ['index-html', true],
  ['size-limit', true],
  ['crawl-delay-grouping', false],
  ['percent-encoding', false],
  ['robots-txt-disallowed', false],
])('%s: follows Google is %s', (name, followsGoogle) => {
  const affected = probes.filter(({ quirk, other_quirks }) => quirk === name && !other_quirks)
  expect(affected.length).toBeGreaterThan(0)
  expect(affected.filter((probe) => agreesWithGoogle(probe) !== followsGoogle)).toEqual([])
})

test('agent-name-cut: departs from Google unless only a version, a star or a lone Crawl-delay differs', () => {
  const affected = probes.filter(({ quirk, other_quirks }) => quirk === 'agent-name-cut' && !other_quirks)
  const departures = new Set(affected.filter((probe) => !agreesWithGoogle(probe)).map(({ agent }) => agent))
  for (const agent of ['MJ12bot', 'AI2Bot', 'img2dataset', 'archive.org_bot', '008', 'kangaroo', 'Offline']) {
    expect(departures).toContain(agent)
  }
  for (const agent of ['Mediapartners-Google', 'iaskspider', 'dotbot', 'BrandVerity']) {
    expect(affected.map((probe) => probe.agent)).toContain(agent)
    expect(departures).not.toContain(agent)
  }
})
