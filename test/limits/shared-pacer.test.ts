import { setImmediate as turn } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { MemoryLedger } from '../../src/limits/ledger.js'
import { SharedPacer } from '../../src/limits/shared-pacer.js'

const budgetOf = (count, burst) => [
  { key: 'a', limit: { rule: 'a', name: 'a', rate: { count, periodMs: 1000 }, burst } },
]

/** Gates on one ledger, with a clock that the test moves. */
function fleetOf(size) {
  const shared = new MemoryLedger()
  const fleet = { now: 0, exchanges: 0, changes: [], fault: undefined }
  const ledger = {
    async settle(claims) {
      fleet.exchanges++
      return fleet.fault ? fleet.fault() : shared.settle(claims, fleet.now)
    },
  }
  const environment = {
    clock: () => fleet.now,
    changed: (failure) => fleet.changes.push(failure?.message ?? 'back'),
  }
  return Object.assign(fleet, {
    pacers: Array.from({ length: size }, () => new SharedPacer(ledger, environment)),
  })
}

async function admittedOver(fleet, seconds, method, budgets) {
  let admitted = 0
  for (const end = fleet.now + seconds * 1000; fleet.now < end; fleet.now += 5) {
    const answers = await Promise.all(fleet.pacers.map((pacer) => pacer[method](budgets, fleet.now)))
    admitted += answers.filter((overdraft) => !overdraft).length
    await turn()
  }
  return admitted
}

test('those who ask share a budget exactly', async () => {
  expect(await admittedOver(fleetOf(4), 10, 'ask', budgetOf(1, 2))).toBe(11)
})

test.each([
  [20, 40],
  [50, 500],
])('those who do not wait stay within a tenth of %i a second', async (count, burst) => {
  const budget = burst + 10 * count
  expect(
    Math.abs((await admittedOver(fleetOf(4), 10, 'take', budgetOf(count, burst))) - budget),
  ).toBeLessThan(budget / 10)
})

test('a visitor who reads a few pages never reaches the ledger', async () => {
  const fleet = fleetOf(1)
  for (let page = 0; page < 9; page++) fleet.pacers[0].take(budgetOf(50, 500), page * 5000)
  await turn()
  expect(fleet.exchanges).toBe(0)
})

test.each([
  ['fails', () => Promise.reject(new Error('down')), 'down'],
  ['hangs', () => new Promise(() => {}), 'no answer in time'],
])('while the ledger %s limits hold locally, and then it is shared again', async (_name, fault, reason) => {
  const fleet = fleetOf(2)
  const budgets = budgetOf(10, 2)
  fleet.fault = fault
  expect(await admittedOver(fleet, 0.4, 'ask', budgets)).toBe(10)
  expect(fleet.pacers[0].ask(budgets, fleet.now)).not.toBeInstanceOf(Promise)
  fleet.fault = undefined
  await admittedOver(fleet, 1, 'ask', budgets)
  expect(fleet.changes).toEqual([reason, reason, 'back', 'back'])
  expect(await admittedOver(fleet, 2, 'ask', budgets)).toBe(20)
})
