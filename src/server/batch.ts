let queue: (() => void)[] = []

function run(): void {
  const steps = queue
  queue = []
  for (const step of steps) step()
}

/**
 * Runs a step once the event loop has read all that is ready. Under load, like steps then run back to back,
 * with their code still in the processor's cache, and their writes wake the other side once. Must not throw.
 */
export function batched(step: () => void): void {
  if (queue.push(step) === 1) setImmediate(run)
}
