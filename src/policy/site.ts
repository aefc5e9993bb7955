import { basename } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fetchFile, isUnreachable, type MissingFile, type SiteFile } from './site-file.js'
import { FILE_PATHS, FILE_ROLES, type FileRole, type SiteFiles, type SitePolicy } from './site-policy.js'
import type { SiteAddress, Source } from './source.js'

/** How long a request may wait for a fetch. */
const BRIEF_WAIT_MS = 3000
/** Without robots.txt crawlers get 503, so an origin that is still starting is asked again soon. */
const RETRY_MS = 1000

const unanswered = (path: string): MissingFile => ({
  state: 'failed',
  name: basename(path),
  status: undefined,
  reason: 'no answer yet',
})

const NO_ANSWER_YET = Object.fromEntries(
  FILE_ROLES.map((role) => [role, unanswered(FILE_PATHS[role][0])]),
) as SiteFiles

/** Whether a policy would be the same with either. It is cheaper to compare one file than to hash them all. */
const saysTheSame = (a: SiteFile, b: SiteFile): boolean =>
  a.state === 'found' && b.state === 'found'
    ? a.name === b.name && a.bytes.equals(b.bytes)
    : a.state !== 'found' && b.state !== 'found'

export interface SiteKeeper {
  readonly source: Source
  /** The policy for these files, in exchange for the one held before. */
  hold(files: SiteFiles, previous?: SitePolicy): SitePolicy
  /** A round of fetching has ended. `failures` are files of which the last good copy was kept. */
  fetched(site: Site, failures: readonly MissingFile[]): void
}

/** One file's fetch in flight. */
interface Renewal {
  readonly done: Promise<MissingFile[]>
  /** It began when there was no robots.txt to judge by. */
  readonly isFirst: boolean
  /** Settles when it is done. Undefined once it has taken too long to wait for. */
  brief: Promise<unknown> | undefined
}

/** One host's files: the last good copy of each, and the fetch that renews them. */
export class Site {
  files = NO_ANSWER_YET
  policy: SitePolicy
  lastUsed = 0
  /** The table has let go of it, so a fetch still in flight changes nothing. */
  evicted = false
  /** Settles when the latest round of fetching ends. */
  fetching: Promise<void> | undefined
  private readonly renewals = new Map<FileRole, Renewal>()
  private fetchedAt = Number.NEGATIVE_INFINITY
  private scheme: SiteAddress['scheme'] = 'http'

  constructor(
    readonly host: string,
    private readonly keeper: SiteKeeper,
  ) {
    this.policy = keeper.hold(this.files)
  }

  /** Marks it as in use, and starts a fetch if its copy is older than `refreshMs`. */
  use(now: number, refreshMs: number, secure: boolean): void {
    this.lastUsed = now
    // Once seen over https, always: a visitor must not be able to downgrade the URLs in everyone's copy.
    if (secure) this.scheme = 'https'
    const freshMs = isUnreachable(this.files.robots) ? Math.min(RETRY_MS, refreshMs) : refreshMs
    if (now - this.fetchedAt < freshMs || this.renewals.has('robots')) return
    this.fetchedAt = now
    this.fetching = this.fetchAll()
  }

  /** A brief wait for the first copies of some files and the latest of others, if any is on its way. */
  waitFor(first: readonly FileRole[], latest: readonly FileRole[] = []): Promise<unknown> | undefined {
    if (this.renewals.size === 0) return undefined
    const waits = [...this.renewals].flatMap(([role, { isFirst, brief }]) =>
      brief && (latest.includes(role) || (isFirst && first.includes(role))) ? [brief] : [],
    )
    return waits.length > 0 ? Promise.all(waits) : undefined
  }

  /** The next use fetches again. */
  expire(): void {
    this.fetchedAt = Number.NEGATIVE_INFINITY
  }

  private async fetchAll(): Promise<void> {
    const failures = await Promise.all(
      FILE_ROLES.map((role) => (this.renewals.get(role) ?? this.start(role)).done),
    )
    this.keeper.fetched(this, failures.flat())
  }

  private start(role: FileRole): Renewal {
    const done = this.renew(role).finally(() => this.renewals.delete(role))
    const renewal: Renewal = {
      done,
      isFirst: isUnreachable(this.files.robots),
      brief: Promise.race([done, sleep(BRIEF_WAIT_MS, undefined, { ref: false })]).then(() => {
        renewal.brief = undefined
      }),
    }
    this.renewals.set(role, renewal)
    return renewal
  }

  /** Each file comes into force as it arrives, so that a slow one does not hold up the others. */
  private async renew(role: FileRole): Promise<MissingFile[]> {
    const kept = this.files[role]
    const latest = await this.firstFound(FILE_PATHS[role], kept)
    if (latest.state === 'failed' && kept.state !== 'failed') return kept.state === 'found' ? [latest] : []
    if (this.evicted) return []
    if (!saysTheSame(latest, this.files[role]))
      this.policy = this.keeper.hold({ ...this.files, [role]: latest }, this.policy)
    // Hosts with the same text share one copy of it.
    const shared = this.policy.files[role]
    this.files = {
      ...this.files,
      [role]:
        latest.state === 'found' && shared.state === 'found' ? { ...latest, bytes: shared.bytes } : latest,
    }
    return []
  }

  private async firstFound(paths: readonly string[], kept: SiteFile): Promise<SiteFile> {
    const missing: MissingFile[] = []
    for (const path of paths) {
      const file = await fetchFile(this.keeper.source, path, { host: this.host, scheme: this.scheme })
      if (file.state === 'found') return file
      if (kept.state === 'found' && kept.name === file.name && file.state === 'failed') return file
      missing.push(file)
    }
    // A copy whose own path now says "no file" is gone, whatever the other path says.
    const gone = kept.state === 'found' && missing.find(({ name }) => name === kept.name)
    return gone || (missing.find(({ state }) => state === 'failed') ?? (missing[0] as MissingFile))
  }
}
