import { LRUCache } from 'lru-cache'
import { type Budget, Pacer } from '../limits/pacer.js'
import { Site, type SiteKeeper } from './site.js'
import type { MissingFile } from './site-file.js'
import { hashOf, type SiteFiles, SitePolicy } from './site-policy.js'
import type { Source } from './source.js'

const MAX_HOSTS = 10_000
const MAX_NEWCOMERS = 500
const MAX_TEXT_BYTES = 16 * 1024 * 1024
/** A host that was asked for again within this time is in use, and nothing evicts it. */
const IDLE_MS = 10 * 60_000
const NEW_HOSTS: readonly Budget[] = [
  { key: 'hosts', limit: { rule: 'hosts', name: 'hosts', rate: { count: 10, periodMs: 1000 }, burst: 10 } },
]

export type OnFetched = (site: Site, failures: readonly MissingFile[]) => void

/** The sites whose files we hold. Anybody can invent a Host, so new ones are let in slowly. */
export class SiteTable implements SiteKeeper {
  private readonly sites = new LRUCache<string, Site>({ max: MAX_HOSTS })
  /** Hosts that have been asked for only once, as invented ones are. They make way first. */
  private readonly newcomers = new LRUCache<string, Site>({ max: MAX_NEWCOMERS })
  /** Each policy that a host holds, parsed once however many hosts share it. */
  private readonly policies = new Map<string, { policy: SitePolicy; holders: number }>()
  private readonly newHosts = new Pacer(1)
  private textBytes = 0

  constructor(
    public source: Source,
    readonly fetched: OnFetched,
  ) {}

  /** Undefined when the host is new and there is no room for it just now. */
  get(host: string, now: number): Site | undefined {
    const key = this.source.perHost ? host : ''
    const known = this.sites.get(key) ?? this.promoted(key)
    if (known || this.newHosts.take(NEW_HOSTS, now) || !this.makeRoom(now)) return known
    const site = new Site(key, this)
    this.newcomers.set(key, site)
    return site
  }

  /** Copies stay in force until the new source answers. */
  switchTo(source: Source): void {
    this.source = source
    for (const site of [...this.sites.values(), ...this.newcomers.values()]) site.expire()
  }

  heldPolicies(): SitePolicy[] {
    return [...this.policies.values()].map(({ policy }) => policy)
  }

  hold(files: SiteFiles, previous?: SitePolicy): SitePolicy {
    const hash = hashOf(files)
    let held = this.policies.get(hash)
    if (!held) {
      held = { policy: new SitePolicy(files, hash), holders: 0 }
      this.policies.set(hash, held)
      this.textBytes += held.policy.size
    }
    held.holders++
    if (previous) this.release(previous)
    return held.policy
  }

  private release({ hash, size }: SitePolicy): void {
    const held = this.policies.get(hash)
    if (!held || --held.holders > 0) return
    this.policies.delete(hash)
    this.textBytes -= size
  }

  private promoted(key: string): Site | undefined {
    const site = this.newcomers.get(key)
    if (this.newcomers.delete(key)) this.sites.set(key, site)
    return site
  }

  private makeRoom(now: number): boolean {
    const { sites, newcomers } = this
    if (newcomers.size >= MAX_NEWCOMERS) this.evictOldest(newcomers)
    while (sites.size + newcomers.size >= MAX_HOSTS || this.textBytes >= MAX_TEXT_BYTES) {
      const [oldest] = sites.rvalues()
      if (oldest && now - oldest.lastUsed >= IDLE_MS) this.evictOldest(sites)
      else if (newcomers.size > 0) this.evictOldest(newcomers)
      else return false
    }
    return true
  }

  private evictOldest(table: LRUCache<string, Site>): void {
    const site = table.pop() as Site
    site.evicted = true
    this.release(site.policy)
  }
}
