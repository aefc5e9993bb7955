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
  pinned: boolean,
): Promise<Sample> {
  const placed: typeof onProxyCore = pinned ? onProxyCore : (command) => command
  const start = (program: Contender, helperPort?: number) =>
    startServer((port) => placed(program({ port, origin, workload: load.workload, helperPort })))
  const helper = contender.helper && (await start(contender.helper))
  const proxy = await start(contender, helper?.port)
  const ofBoth = (usage: (pid: number) => number): number =>
    usage(proxy.pid) + (helper ? usage(helper.pid) : 0)
  try {
    await applyLoad(proxy.port, { ...load, seconds: warmUp })
    const before = ofBoth(cpuSeconds)
    const { requests, seconds, p99Ms } = await applyLoad(proxy.port, load)
    const used = ofBoth(cpuSeconds) - before
    return {
      perCpuSecond: requests / used,
      perSecond: requests / seconds,
      busy: used / seconds,
      p99Ms,
      peakMebibytes: ofBoth(peakMebibytes),
    }
  } finally {
    await proxy.stop()
    await helper?.stop()
  }
}
