import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Classifier } from '../../src/clients/classify.js'
import { diskSource } from '../../src/policy/disk-source.js'
import { fold } from '../../src/policy/lint/finding.js'
import { lintFiles } from '../../src/policy/lint/lint-files.js'
import { Site } from '../../src/policy/site.js'
import { SitePolicy } from '../../src/policy/site-policy.js'
import { dataPath } from '../support/shared-data.js'

const classifier = new Classifier()

async function lint(name) {
  const source = diskSource(dataPath('real-robots', name))
  const site = new Site('', { source, hold: (files) => new SitePolicy(files), fetched() {} })
  site.use(0, 0, false)
  await site.fetching
  return fold(lintFiles({ ...site, classifier }))
}

test('every real file gets a short list of findings, each on a line that it has', async () => {
  const names = readdirSync(dataPath('real-robots'))
  expect(names).toHaveLength(283)
  for (const name of names) {
    const findings = await lint(name)
    const lines = readFileSync(dataPath('real-robots', name), 'latin1').split(/\r\n?|\n/).length
    expect(findings.length, name).toBeLessThan(10)
    expect(
      findings.filter(({ line, message, fix }) => line > lines || / undefined| NaN/.test(message + fix)),
    ).toEqual([])
  }
})

test.each([
  ['protego-store.usps.com.txt', 'wrong-encoding', 0],
  ['protego-docs.oracle.com.txt', 'too-large', 19134],
  ['protego-www.pepboys.com.txt', 'groups-run-together', 38],
  ['lc2026-www.tf1.fr.txt', 'lookalike-character', 102],
  ['lc2026-www.marianne.net.txt', 'allow-cancels-disallow', 2],
  ['site-tempoxyz_mpp.txt', 'signal-misses-named-crawlers', 4],
])('%s has %s', async (name, code, line) => {
  expect(await lint(name)).toContainEqual(expect.objectContaining({ code, line }))
})
