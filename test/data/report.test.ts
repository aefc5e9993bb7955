import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { replay } from '../insight/logs.js'
import { dataPath } from '../support/shared-data.js'

const logNamed = (name) => readFileSync(dataPath('access-logs', name), 'utf8')

/** By splitting at quotes, with none of the reader's code. */
const rowsOf = (log) =>
  log
    .trimEnd()
    .split('\n')
    .map((line) => {
      const [, request, figures, , , agent] = line.replaceAll('\\"', '').split('"')
      return { path: request.split(' ')[1], bytes: Number(figures.split(' ')[2]) || 0, agent }
    })

const sum = (rows) => rows.reduce((total, { bytes }) => total + bytes, 0)

test.each([
  ['elastic-apache-2015.log', 9981, '/blog/'],
  ['rootly-apache-2025.log', 4587, '/2024/'],
])('the totals of %s agree with an independent count', async (name, requests, folder) => {
  const log = logNamed(name)
  const rows = rowsOf(log)
  const report = await replay(log, { robots: `User-agent: bingbot\nDisallow: ${folder}` })
  const refused = rows.filter(({ agent, path }) => agent.includes('bingbot/') && path.startsWith(folder))
  expect(rows).toHaveLength(requests)
  expect(report).toMatchObject({ requests, skipped: 0, bytes: sum(rows), actions: { limit: 0 } })
  expect(refused.length).toBeGreaterThan(0)
  expect(report.saved).toEqual({ requests: refused.length, bytes: sum(refused) })
  for (const crawler of ['bingbot', 'AhrefsBot', 'MJ12bot']) {
    const own = rows.filter(({ agent }) => agent.includes(`${crawler}/`))
    expect(report.crawlers.find((each) => each.name === crawler)).toMatchObject({
      requests: own.length,
      bytes: sum(own),
    })
  }
})

test('the 2015 log, whose minutes are all alike, earns no 429 even under a Crawl-delay', async () => {
  const { actions, lines } = await replay(logNamed('elastic-apache-2015.log'), {
    robots: 'User-agent: *\nCrawl-delay: 30',
  })
  expect([actions.limit, lines.folded]).toEqual([0, 9981])
})
