import { isDeepStrictEqual } from 'node:util'
import { type Origin, originOf } from '../config/endpoints.js'
import type { Config } from '../config/schema.js'
import type { Gate } from '../gate/gate.js'
import { connectorFor } from '../policy/origin-socket.js'
import { splitTarget } from '../robots/target.js'
import { OriginPool } from './origin-pool.js'
import type { ExchangeObserver, Route } from './route.js'
import type { Tunnels } from './tunnels.js'

type Mounted = Promise<Awaited<ReturnType<typeof import('./mounts.js').startMounts>>>

/** One site under one version of the config: its gate, and where its allowed requests go. */
export class ServedSite {
  private readonly route: Route | undefined
  private readonly mounted: Mounted | undefined
  private mountRoute: Promise<Route> | undefined
  private mountsHandedOn = false

  /** It takes over the mounts of `previous` if they are the same, so that their WebSockets stay open. */
  constructor(
    readonly config: Config,
    readonly gate: Gate,
    readonly observer: ExchangeObserver,
    private readonly tunnels: Tunnels,
    previous?: ServedSite,
  ) {
    if (config.forwardAuth || !config.origin) return
    this.route = this.routeTo(config.origin)
    if (config.mounts.length === 0) return
    const same =
      previous &&
      isDeepStrictEqual([previous.config.mounts, previous.config.timeouts], [config.mounts, config.timeouts])
    this.mounted =
      (same && previous.handOnMounts()) ||
      import('./mounts.js').then(({ startMounts }) => startMounts(config))
    this.mounted.catch((error) => observer.faulted(error))
  }

  /** Undefined when the gate only answers checks. */
  routeFor(target: string): Route | Promise<Route> | undefined {
    if (!this.mounted) return this.route
    const { rest } = splitTarget(target)
    const isMounted = this.config.mounts.some(
      ({ prefix }) => rest.startsWith(prefix) && /^(?:[/?]|$)/.test(rest.slice(prefix.length)),
    )
    if (!isMounted) return this.route
    this.mountRoute ??= this.mounted.then(({ url }) => this.routeTo(originOf(new URL(url))))
    return this.mountRoute
  }

  /** Requests in flight finish. */
  close(): void {
    this.route?.pool.close()
    const ignore = (): void => {}
    this.mountRoute?.then(({ pool }) => pool.close(), ignore)
    if (!this.mountsHandedOn)
      this.mounted?.then(({ app }) => app.server.close(() => void app.close()), ignore)
  }

  private handOnMounts(): Mounted | undefined {
    this.mountsHandedOn = true
    return this.mounted
  }

  private routeTo(origin: Origin): Route {
    const { config, gate, tunnels, observer } = this
    return {
      config: { ...config, origin },
      pool: new OriginPool(connectorFor(origin, config)),
      gate,
      tunnels,
      observer,
    }
  }
}
