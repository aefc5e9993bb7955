import { setFlagsFromString } from 'node:v8'

/**
 * For the commands that run long; a library must not do this to its host's process. With memory to spare, V8
 * lets the heap grow to four times what is live. This lets it grow by `growthPercent`.
 */
export function tuneHeap(growthPercent: number): void {
  setFlagsFromString(`--heap-growing-percent=${growthPercent}`)
  // A collection in the middle of a batch can make V8 take requests for long-lived, which halves the speed.
  setFlagsFromString('--no-allocation-site-pretenuring')
}
