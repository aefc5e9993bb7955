import { setFlagsFromString } from 'node:v8'

/**
 * On a machine with memory to spare, V8 lets the heap grow to four times what is live before it collects.
 * With every table full that is 300 MiB, which would get a small container killed.
 */
export const keepHeapTight = (): void => setFlagsFromString('--heap-growing-percent=40')
