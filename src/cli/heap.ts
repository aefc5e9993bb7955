import { setFlagsFromString } from 'node:v8'

/** For the commands that run long. A library must not do this to its host's process. */
export function tuneHeap(): void {
  // With memory to spare, V8 lets the heap grow to four times what is live: 320 MiB with every table full.
  setFlagsFromString('--heap-growing-percent=30')
  // A collection in the middle of a batch can make V8 take requests for long-lived, which halves the speed.
  setFlagsFromString('--no-allocation-site-pretenuring')
}
