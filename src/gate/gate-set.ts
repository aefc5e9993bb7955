import { EventEmitter } from 'node:events'
import type { Config } from '../config/schema.js'
import { Pacer } from '../limits/pacer.js'
import { pacerSharing, storeLedger } from '../limits/store.js'
import type { SitePolicy } from '../policy/site-policy.js'
import { sourceFor } from '../policy/sources.js'
import { Gate, type GateEnvironment } from './gate.js'
import { siteConfigs, siteFor } from './site-map.js'

/** A gate for each site of a config. They share what is known about clients. */
export class GateSet extends EventEmitter<{ created: [gate: Gate] }> {
  byName = new Map<string, Gate>()

  constructor(
    config: Config,
    private environment: GateEnvironment = {},
  ) {
    super()
    const warn = (message: string): unknown => this.first.emit('warning', message)
    const pacer =
      environment.pacer ??
      (config.store ? pacerSharing(storeLedger(config.store), 'The store', warn) : new Pacer())
    this.environment = { ...environment, pacer }
    this.reconfigure(config)
  }

  /** The default site's gate, or failing that the first site's. */
  get first(): Gate {
    return this.byName.values().next().value as Gate
  }

  forHost(host: string | undefined): Gate | undefined {
    return siteFor(this.byName, host)
  }

  /** Calls `listener` with each gate there is, and each that a reload adds. */
  forEachGate(listener: (gate: Gate) => void): void {
    this.byName.forEach((gate) => void listener(gate))
    this.on('created', listener)
  }

  policies(): SitePolicy[] {
    return [...this.byName.values()].flatMap((gate) => gate.policies())
  }

  reconfigure(config: Config): void {
    // Sources first: they can fail, and then no gate has changed.
    const sites = [...siteConfigs(config)].map(([name, site]) => ({ name, site, source: sourceFor(site) }))
    const gates = new Map<string, Gate>()
    for (const { name, site, source } of sites) {
      const kept = this.byName.get(name)
      kept?.reconfigure(site, source)
      const gate = kept ?? new Gate(site, source, { ...this.environment, siteName: name })
      this.environment = { ...this.environment, verifier: gate.verifier }
      gates.set(name, gate)
      if (!kept) this.emit('created', gate)
    }
    this.byName = gates
  }

  close(): void {
    this.first.verifier.close()
    this.environment.pacer?.close()
  }
}
