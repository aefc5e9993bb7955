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

export interface Running {
  sample(seconds: number): Promise<Sample>
  stop(): Promise<void>
}

/** Starts a contender for one workload, so that its peak memory belongs to that workload alone. */
export async function launch(
  contender: Contender,
  origin: string,
  { workload, connections }: Pick<Load, 'workload' | 'connections'>,
  pinned: boolean,
): Promise<Running> {
  const placed: typeof onProxyCore = pinned ? onProxyCore : (command) => command
  const start = (program: Contender, helperPort?: number) =>
    startServer((port) => placed(program({ port, origin, workload, helperPort })))
  const helper = contender.helper && (await start(contender.helper))
  const proxy = await start(contender, helper?.port)
  const ofBoth = (usage: (pid: number) => number): number =>
    usage(proxy.pid) + (helper ? usage(helper.pid) : 0)
  const scheme = contender.scheme ?? 'http'
  return {
    async sample(seconds) {
      const before = ofBoth(cpuSeconds)
      const served = await applyLoad(proxy.port, { workload, connections, seconds, scheme })
      const used = ofBoth(cpuSeconds) - before
      return {
        perCpuSecond: served.requests / used,
        perSecond: served.requests / served.seconds,
        busy: used / served.seconds,
        p99Ms: served.p99Ms,
        peakMebibytes: ofBoth(peakMebibytes),
      }
    },
    async stop() {
      await proxy.stop()
      await helper?.stop()
    },
  }
}
