// V8's settings, for the commands that run long. A library must not do this to its host's process.
import { executionAsyncResource } from 'node:async_hooks'
import { PerformanceObserver } from 'node:perf_hooks'
import { getHeapStatistics, setFlagsFromString } from 'node:v8'

const LEAST_GROWTH_PERCENT = 30

const keptAlive: object[] = []

/**
 * A full collection at a moment when no tick is queued frees the shape of Node's tick objects, and from then on
 * `process.nextTick` takes four to eight times as long. Call this before loading anything large.
 */
export function keepTicksFast(): void {
  process.nextTick(() => keptAlive.push(executionAsyncResource()))
}

/** With memory to spare, V8 lets the heap grow to four times what is live. This lets it grow by a set amount. */
function limitGrowth(mebibytes: number): void {
  // V8 takes a percentage, and reads it during the next full collection.
  new PerformanceObserver(() => {
    const percent = Math.round((100 * mebibytes * 2 ** 20) / getHeapStatistics().used_heap_size)
    setFlagsFromString(`--heap-growing-percent=${Math.max(LEAST_GROWTH_PERCENT, percent)}`)
  }).observe({ type: 'gc' })
}

export function tuneV8(growthMebibytes: number): void {
  limitGrowth(growthMebibytes)
  // A collection in the middle of a batch can make V8 take requests for long-lived, which halves the speed.
  setFlagsFromString('--no-allocation-site-pretenuring')
  // In a proxy, Node's stream code meets more shapes of object than the four that V8 optimises for.
  setFlagsFromString('--max-valid-polymorphic-map-count=10')
}
