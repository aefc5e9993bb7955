import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { gateOver } from '../support/gate.js'
import { dataPath } from '../support/shared-data.js'

const LINE =
  /^(\S+) \S+ \S+ \[(\d+)\/(\w+)\/(\d+):(\S+) (\S+)\] "(\w+) (\S+)[^"]*" \d+ \S+ "([^"]*)" "([^"]*)"/

const requestsIn = (file) =>
  readFileSync(dataPath('access-logs', file), 'latin1')
    .split('\n')
    .map((line) => LINE.exec(line))
    .filter(Boolean)
    .map(([, peer, day, month, year, time, zone, method, target, referer, agent]) => ({
      at: Date.parse(`${day} ${month} ${year} ${time} ${zone}`),
      agent: agent === '-' ? '' : agent,
      target,
      how: { peer, method, partialHeaders: true, headers: referer === '-' ? {} : { referer } },
    }))
    .sort((a, b) => a.at - b.at)

it.each(['elastic-apache-2015.log', 'rootly-apache-2025.log'])(
  'few clients in %s are suspects',
  async (file) => {
    const site = gateOver()
    const requests = requestsIn(file)
    const browsers = new Set()
    const suspects = new Map()
    for (const [index, { at, agent, target, how }] of requests.entries()) {
      site.advance(at - (requests[index - 1]?.at ?? at))
      const { client, suspect, reasons } = await site.decide(agent, target, how)
      if (client.kind === 'browser' || !agent) browsers.add(`${how.peer} ${agent}`)
      if (suspect) suspects.set(`${how.peer} ${agent}`, `${target} ${reasons}`)
    }
    console.info(`${file}: ${suspects.size} of ${browsers.size}`, suspects)
    expect(suspects.size / browsers.size).toBeLessThan(0.01)
  },
)
