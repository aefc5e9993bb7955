import { isDeepStrictEqual } from 'node:util'
import type { Address } from '../address.js'
import type { Classifier } from '../classify.js'
import type { Client } from '../client.js'
import type { ClientAddress } from '../client-address.js'
import type { ListStatus } from '../lists/list.js'
import { Shelf } from '../lists/shelf.js'
import { Networks } from '../networks.js'
import { CrawlerRanges } from './crawler-ranges.js'
import type { Claim, Identification, Recheck } from './identity.js'
import { type Evidence, judgeUnproven, signedClient } from './judge.js'
import { ListedNames } from './listed-names.js'
import { ReverseDns } from './reverse-dns.js'
import { SIGNATURE_RULES, type SignatureRules, Signatures } from './signatures.js'
import { Sources } from './sources.js'

export type { ListStatus } from '../lists/list.js'
export type { Claim, Identification, Identity } from './identity.js'

export interface VerifierSettings {
  offline: boolean
  stateDir: string | undefined
  /** DNS servers. Empty means the system's. */
  dns: readonly string[]
  /** Absolute files or URLs. */
  blockLists: readonly string[]
}

export interface VerifierEnvironment {
  warn?(message: string): void
  /** Milliseconds since 1970, unlike the gate's clock: signatures and cached copies carry dates. */
  now?(): number
  fetch?: typeof fetch
  fetchTimeoutMs?: number
  dnsTimeoutMs?: number
  signatureRules?: SignatureRules
}

const NAMED_SPARED = 10

/** Finds out whether a client is who it claims to be, and whether a block list names it. */
export class Verifier {
  /** For an AddressResolver, which then follows the CDNs' ranges. */
  readonly networks = new Networks()
  private readonly environment: Required<VerifierEnvironment>
  private readonly shelf: Shelf
  private readonly signatures: Signatures
  private dns: ReverseDns | undefined
  private settings: VerifierSettings | undefined
  private sources: Sources | undefined
  private crawlerRanges: CrawlerRanges | undefined
  private listed: ListedNames | undefined
  private listedVersion = 0

  constructor(environment: VerifierEnvironment = {}) {
    const {
      warn = () => {},
      now = Date.now,
      fetch = globalThis.fetch,
      fetchTimeoutMs = 15_000,
      dnsTimeoutMs = 2000,
      signatureRules = SIGNATURE_RULES,
    } = environment
    this.environment = { warn, now, fetch, fetchTimeoutMs, dnsTimeoutMs, signatureRules }
    this.shelf = new Shelf(this.environment, () => this.listsChanged())
    this.signatures = new Signatures(now, signatureRules)
  }

  /** Changes whenever `listedNames()` does. */
  get version(): number {
    return this.listedVersion
  }

  /** At start and on each reload. Keeps what it has learnt, reads files and the cache, and asks no server. */
  configure(classifier: Classifier, settings: VerifierSettings): void {
    // Each site of a config says the same.
    if (classifier === this.sources?.classifier && isDeepStrictEqual(settings, this.settings)) return
    this.settings = settings
    const { dnsTimeoutMs, now, warn } = this.environment
    if (settings.offline || !isDeepStrictEqual(this.dns?.servers, settings.dns)) {
      this.dns?.close()
      this.dns = settings.offline ? undefined : new ReverseDns(settings.dns, dnsTimeoutMs, now)
    }
    this.shelf.restock(settings, (open) => {
      this.sources = new Sources(classifier, settings.blockLists, open)
      this.signatures.directories = this.sources.directories
      for (const url of this.sources.skippedBlockLists)
        warn(`The block list ${url} is not used while offline.`)
    })
  }

  /** Begins fetching and refreshing in the background. */
  start(): void {
    this.shelf.start()
  }

  /** One round of what `start` repeats: resolves when every list that is due has been tried. */
  refresh(): Promise<void> {
    return this.shelf.refresh()
  }

  close(): void {
    this.shelf.close()
    this.dns?.close()
    this.dns = undefined
  }

  /** From what is known now. It may start a DNS look-up and, after `start`, a fetch, but waits for neither. */
  identify(client: Client, from: ClientAddress, claim: Claim): Identification {
    return this.examine(client, from, claim)
  }

  /** Like `identify`, but waits for the fetches and look-ups that this request needs. */
  async settle(client: Client, from: ClientAddress, claim: Claim): Promise<Identification> {
    const pending: Promise<void>[] = []
    this.examine(client, from, claim, pending)
    for (const list of this.sources?.blockLists ?? []) if (list.due) pending.push(list.fetch())
    await Promise.all(pending)
    return this.examine(client, from, claim)
  }

  /** The operator whose crawler-only range holds this address. */
  crawlerAt(address: Address): string | undefined {
    return this.crawlerRanges?.operatorAt(address)
  }

  /** The file or URL of the block list that refuses this client. */
  listing(client: Client): string | undefined {
    return this.listed?.listing(client)
  }

  /** The names that `listing` refuses, as the lists spell them. */
  listedNames(): readonly string[] {
    return this.listed?.names ?? []
  }

  status(): ListStatus[] {
    return this.shelf.status()
  }

  private examine(
    client: Client,
    from: ClientAddress,
    claim: Claim,
    pending?: Promise<void>[],
  ): Identification {
    const checks = client.entry && this.sources?.checks.get(client)
    const isSigned = claim.headers['signature-input'] !== undefined
    if (!checks && !isSigned) return { client, identity: 'unverified' }

    const recheck: Recheck = (list, ms) => {
      // In the background, a list that has never been tried waits for its turn.
      const wanted = pending || (this.shelf.started && (list?.contents || list?.error))
      if (!wanted || !list?.isRemote || !list.untriedFor(ms)) return
      const fetching = list.fetch()
      pending?.push(fetching)
    }
    const evidence: Evidence = {
      signature: isSigned ? this.signatures.check(claim, from, recheck) : undefined,
    }
    if (evidence.signature && !evidence.signature.fault) {
      return {
        client: signedClient(client, evidence.signature),
        identity: 'verified',
        verifiedBy: 'signature',
      }
    }
    // A proxy of the owner's that is not trusted would lend its address to everybody.
    if (checks && !(from.shared && from.relayed)) {
      evidence.range = checks.inRanges(from.address, recheck)
      if (evidence.range === 'match') return { client, identity: 'verified', verifiedBy: 'range' }
    }
    if (checks?.hosts && !from.shared) {
      evidence.dns = this.dns?.check(from.address, checks.hosts, pending) ?? 'offline'
      if (evidence.dns === 'match') return { client, identity: 'verified', verifiedBy: 'dns' }
    }
    return judgeUnproven(client, from, checks, evidence)
  }

  private listsChanged(): void {
    const { sources, listed: before } = this
    if (!sources) return
    this.networks.update(sources.cdnRanges())
    this.crawlerRanges = new CrawlerRanges(sources.checks.values())
    this.listed = new ListedNames(sources.blockLists, sources.classifier)
    const { names, spared } = this.listed
    if (!isDeepStrictEqual(names, before?.names ?? [])) this.listedVersion++
    if (spared.length > 0 && !isDeepStrictEqual(spared, before?.spared)) {
      const more = spared.length > NAMED_SPARED ? ` and ${spared.length - NAMED_SPARED} more` : ''
      this.environment.warn(
        `Block lists do not refuse ${spared.slice(0, NAMED_SPARED).join(', ')}${more}, on which a site's visitors depend. Only block.agents can.`,
      )
    }
  }
}
