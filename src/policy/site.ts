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

export const NO_ANSWER_YET = Object.fromEntries(
  FILE_ROLES.map((role) => [role, unanswered(FILE_PATHS[role][0])]),
) as SiteFiles

export interface SiteKeeper {
  readonly source: Source
  /** The policy for these files, in exchange for the one held before. */
  hold(files: SiteFiles, previous?: SitePolicy): SitePolicy
  /** A round of fetching has ended. `failures` are files of which the last good copy was kept. */
  fetched(site: Site, failures: readonly MissingFile[]): void
}

/** One host's files: the last good copy of each, and the fetch that renews them. */
export class Site {
  files = NO_ANSWER_YET
  policy: SitePolicy
  lastUsed = 0
  /** Settles when the fetch in flight ends or has taken too long to wait for. */
  briefWait: Promise<unknown> | undefined
  /** Settles when the fetch in flight ends. */
  fetching: Promise<void> | undefined
  /** At least one round of fetching has ended. */
  private settled = false
  private fetchedAt = Number.NEGATIVE_INFINITY
  private scheme: SiteAddress['scheme'] = 'http'

  constructor(
    readonly host: string,
    private readonly keeper: SiteKeeper,
  ) {
    this.policy = keeper.hold(this.files)
  }

  /** There is no full copy yet to judge by. */
  get isNew(): boolean {
    return !this.settled || isUnreachable(this.files.robots)
  }

  /** Marks it as in use, and starts a fetch if its copy is older than `refreshMs`. */
  use(now: number, refreshMs: number, secure: boolean): void {
    this.lastUsed = now
    // Once seen over https, always: a visitor must not be able to downgrade the URLs in everyone's copy.
    if (secure) this.scheme = 'https'
    const age = now - this.fetchedAt
    if (this.fetching || age < (this.isNew ? Math.min(RETRY_MS, refreshMs) : refreshMs)) return
    this.fetchedAt = now
    this.fetching = this.fetchAll().finally(() => {
      this.fetching = undefined
      this.briefWait = undefined
    })
    const wait = Promise.race([this.fetching, sleep(BRIEF_WAIT_MS, undefined, { ref: false })]).then(() => {
      if (this.briefWait === wait) this.briefWait = undefined
    })
    this.briefWait = wait
  }

  /** The next use fetches again. */
  expire(): void {
    this.fetchedAt = Number.NEGATIVE_INFINITY
  }

  private async fetchAll(): Promise<void> {
    const failures = await Promise.all(FILE_ROLES.map((role) => this.renew(role)))
    this.settled = true
    this.keeper.fetched(this, failures.flat())
  }

  /** Each file comes into force as it arrives, so that a slow one does not hold up the others. */
  private async renew(role: FileRole): Promise<MissingFile[]> {
    const kept = this.files[role]
    const latest = await this.firstFound(FILE_PATHS[role], kept)
    if (latest.state === 'failed' && kept.state !== 'failed') return kept.state === 'found' ? [latest] : []
    this.files = { ...this.files, [role]: latest }
    this.policy = this.keeper.hold(this.files, this.policy)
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
