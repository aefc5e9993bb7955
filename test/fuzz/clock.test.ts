import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Pacer } from '../../src/limits/pacer.js'
import { UA } from '../support/agents.js'
import { gateOver } from '../support/gate.js'

const seeded = { seed: 86_400, numRuns: 200 }
const YEAR_MS = 365 * 86_400_000
const step = fc.oneof(
  { arbitrary: fc.constant(0), weight: 6 },
  { arbitrary: fc.nat(200), weight: 3 },
  fc.constantFrom(1000, 60_000, 2 ** 31, YEAR_MS),
)

test('however the clock leaps, a budget admits what a token bucket does, and Retry-After is enough', () => {
  const steps = fc.array(step, { size: 'large' })
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 5 }), steps, (burst, leaps) => {
      const budgets = [{ key: 'a', limit: { rate: { count: 10, periodMs: 1000 }, burst } }]
      const pacer = new Pacer(4)
      let now = 0
      let savedMs = burst * 100
      for (const leap of leaps) {
        now += leap
        savedMs = Math.min(burst * 100, savedMs + leap)
        expect(pacer.take(budgets, now)?.waitMs).toBe(savedMs >= 100 ? undefined : 100 - savedMs)
        if (savedMs >= 100) savedMs -= 100
      }
    }),
    seeded,
  )
})

test('the last good copy outlasts any leaps and failures, whatever the date does', async () => {
  let date = 0
  const text = 'User-agent: *\nDisallow: /\n'
  const gate = gateOver({ '/robots.txt': text }, { limits: 'off' }, { now: () => date })
  await gate.gate.load('example.org')
  const answer = fc.constantFrom(text, 403, 429, 503, () => Promise.reject(new Error('down')))
  await fc.assert(
    fc.asyncProperty(step, fc.maxSafeNat(), answer, async (leap, newDate, file) => {
      gate.advance(leap)
      date = newDate
      gate.files['/robots.txt'] = file
      expect(String((await gate.decide(UA.googlebot, '/robots.txt')).reply.body)).toBe(text)
      expect([await gate.outcome(UA.gptbot), await gate.outcome(UA.chrome)]).toEqual([
        'robots.txt:2',
        'allow',
      ])
    }),
    seeded,
  )
})
