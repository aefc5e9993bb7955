import { expect, test } from 'vitest'
import { Pacer } from '../../src/limits/pacer.js'

const budget = (key, count, burst) => ({
  key,
  limit: { rule: key, name: key, rate: { count, periodMs: 1000 }, burst },
})
const admitted = (pacer, budgets, times) => times.filter((now) => !pacer.take(budgets, now)).length

test.each([
  [10, 20],
  [3, 7],
  [30_000, 500],
])('at %i a second it admits a burst of exactly %i', (count, burst) => {
  expect(admitted(new Pacer(), [budget('a', count, burst)], new Array(1000).fill(1.8e9))).toBe(burst)
})

test('then admits the rate, and says how long to wait', () => {
  const pacer = new Pacer()
  const budgets = [budget('a', 10, 2)]
  const everyMillisecond = Array.from({ length: 10_001 }, (_, now) => now)
  expect(admitted(pacer, budgets, everyMillisecond)).toBe(102)
  expect(pacer.take(budgets, 10_030).waitMs).toBe(70)
  expect(pacer.take(budgets, 10_100)).toBeUndefined()
})

test('a request that one budget refuses costs the others nothing', () => {
  const pacer = new Pacer()
  expect(admitted(pacer, [budget('wide', 1, 5), budget('narrow', 1, 1)], [0, 0, 0, 0])).toBe(1)
  expect(admitted(pacer, [budget('wide', 1, 5)], [0, 0, 0, 0, 0])).toBe(4)
})

test('a flood of new keys does not reset a limited client', () => {
  const pacer = new Pacer(100)
  admitted(pacer, [budget('limited', 1, 1)], [0, 0])
  for (let key = 0; key < 1000; key++) pacer.take([budget(String(key), 1, 1)], 0)
  expect(pacer.take([budget('limited', 1, 1)], 0)).toBeDefined()
})

test('a full table forgets those who owe least', () => {
  const pacer = new Pacer(100)
  const heavy = [budget('heavy', 1, 10)]
  admitted(pacer, heavy, new Array(8).fill(0))
  for (let key = 0; key < 1000; key++) pacer.take([budget(String(key), 1, 10)], 0)
  expect(admitted(pacer, heavy, new Array(10).fill(0))).toBe(2)
})

test('forgetting whole budgets loses no request, whichever budget is new at the time', () => {
  const pacer = new Pacer()
  for (let key = 0; key < 5000; key++) {
    const own = budget(`own ${key}`, 1000, 1)
    pacer.take([own, budget(`other ${key}`, 1000, 1)], key)
    expect(pacer.take([own], key)).toBeDefined()
  }
})

test('a debt from a stricter limit does not outlast a new one', () => {
  const pacer = new Pacer()
  admitted(pacer, [budget('a', 0.001, 1)], [0])
  expect(admitted(pacer, [budget('a', 10, 1)], [0, 100])).toBe(1)
})
