import { startServer } from '../support/server.js'
import type { Contender } from './contenders.js'
import { onProxyCore } from './cores.js'
import { applyLoad, type Load } from './load.js'
import { cpuSeconds, peakMebibytes } from './usage.js'

export interface Sample {
  readonly perCpuSecond: number
  readonly perSecond: number
  /** The share of its core that the proxy used. */
  readonly busy: number
  readonly p99Ms: number
  readonly peakMebibytes: number
}

/** Each sample has a new process, so that its peak memory belongs to this workload alone. */
export async function measure(
  contender: Contender,
  origin: string,
  load: Load,
  warmUp: number,
): Promise<Sample> {
  const proxy = await startServer((port) => onProxyCore(contender({ port, origin, workload: load.workload })))
  try {
    await applyLoad(proxy.port, { ...load, seconds: warmUp })
    const before = cpuSeconds(proxy.pid)
    const { requests, seconds, p99Ms } = await applyLoad(proxy.port, load)
    const used = cpuSeconds(proxy.pid) - before
    return {
      perCpuSecond: requests / used,
      perSecond: requests / seconds,
      busy: used / seconds,
      p99Ms,
      peakMebibytes: peakMebibytes(proxy.pid),
    }
  } finally {
    await proxy.stop()
  }
}
