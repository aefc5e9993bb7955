import { inspect } from 'node:util'
import { expect, test } from 'vitest'
import { LiveState } from '../../src/insight/live/live-state.js'
import { metricsText } from '../../src/insight/live/metrics.js'
import { merge } from '../../src/insight/live/snapshot.js'
import { summarise } from '../../src/insight/tally/summary.js'
import { HOUR_MS } from '../../src/insight/tally/tally.js'
import { UA } from '../support/agents.js'
import { gateOver } from '../support/gate.js'
import { START } from './logs.js'

function liveGate() {
  const { gate, decide } = gateOver(
    { '/robots.txt': 'User-agent: *\nDisallow: /private/' },
    { limits: 'off' },
  )
  const clock = { now: START }
  const newState = () => new LiveState({ gates: () => [gate], logDropped: () => 0, now: () => clock.now })
  const live = newState()
  const visit = async (...request) => live.record(await decide(...request), 200, 100)
  return { clock, live, newState, decide, visit }
}

test("workers' snapshots merge into what one process would have seen", async () => {
  const { clock, live, newState, decide } = liveGate()
  const workers = [newState(), newState(), newState()]
  for (let n = 0; n < 200; n++) {
    clock.now += 61_000
    const decision = await decide([UA.gptbot, UA.chrome, UA.googlebot][n % 3], n % 5 ? '/' : '/private/')
    for (const state of [live, workers[n < 190 ? 0 : 1]]) state.record(decision, 200, n)
  }
  const snapshots = workers.map((worker) => structuredClone(worker.snapshot()))
  const untouched = structuredClone(snapshots)
  const [merged, whole] = [merge(snapshots), live.snapshot()]
  expect(merged).toEqual(whole)
  expect(summarise(merged.tally).requests).toBe(200)
  expect(snapshots).toEqual(untouched)
})

test('the views forget what is a day old, and the counters do not', async () => {
  const { clock, live, visit } = liveGate()
  for (let hour = 0; hour < 30; hour++) {
    clock.now += HOUR_MS
    await visit(UA.gptbot)
  }
  expect(summarise(live.snapshot().tally).requests).toBe(24)
  clock.now += 24 * HOUR_MS
  const { tally, recent, counters } = live.snapshot()
  expect([summarise(tally).requests, recent.length, counters.kinds.get('ai-training').requests]).toEqual([
    0, 0, 30,
  ])
})

test('invented names fill no table, add no label and hide no heavy crawler', async () => {
  const { live, visit } = liveGate()
  await visit(UA.gptbot)
  for (let n = 0; n < 5000; n++) await visit(n % 10 ? `Invented${n}Bot/1.0` : UA.unlisted, '/private/')
  const snapshot = live.snapshot()
  const { crawlers, refusals, requests } = summarise(snapshot.tally)
  expect(requests).toBe(5001)
  expect(Math.max(crawlers.length, refusals.length)).toBeLessThanOrEqual(1000)
  expect(crawlers[0]).toMatchObject({ name: 'QuuxBot', requests: 500 })
  expect(crawlers.map(({ name }) => name)).toContain('GPTBot')
  expect(metricsText(snapshot)).toContain('{crawler="unlisted",action="deny"} 5000\n')
  expect(metricsText(snapshot)).not.toMatch(/Invented|Quux/)
})

test("nothing of a person's visit is kept but its count", async () => {
  const { live, visit } = liveGate()
  for (const agent of [UA.chrome, UA.feed, 'MyDiary/1.0'])
    await visit(agent, '/private/illness', { peer: '192.0.2.77' })
  expect(summarise(live.snapshot().tally).requests).toBe(3)
  expect(inspect(live.snapshot(), { depth: null })).not.toMatch(
    /illness|192\.0\.2\.77|Chrome|Miniflux|MyDiary/,
  )
})
