import { basename } from 'node:path'
import { LRUCache } from 'lru-cache'
import { isCrawler } from '../../config/kinds.js'
import type { Decision } from '../../gate/decision.js'
import { bindingsFor, rulingOn } from '../../policy/file-rules.js'
import type { SiteFile } from '../../policy/site-file.js'
import {
  FILE_PATHS,
  FILE_ROLES,
  type FileRole,
  type SiteFiles,
  SitePolicy,
} from '../../policy/site-policy.js'
import { readTarget } from '../../robots/target.js'
import type { RecordedPolicy } from '../read/own-lines.js'
import { DAY_MS } from '../tally/tally.js'

const MAX_TEXT_BYTES = 16 * 1024 * 1024
const MAX_POLICIES = 10_000
const MAX_HOSTS = 1000
const MAX_VERSIONS = 100

interface Version {
  readonly hash: string
  readonly since: number
  lastUsed: number
}

/** RFC 9309 lets a crawler keep its copy of robots.txt for a day. */
export const couldHaveKnown = (ruleSince: number, time: number): boolean => time - ruleSince >= DAY_MS

function fileIn({ files, base64 }: RecordedPolicy, role: FileRole): SiteFile {
  const names = FILE_PATHS[role].map((path) => basename(path))
  const name = names.find((each) => each in files)
  if (!name) return { state: 'absent', name: names[0] as string, status: 404, reason: 'not found' }
  const bytes = base64?.[name] ? Buffer.from(base64[name], 'base64') : Buffer.from(files[name] as string)
  return { state: 'found', name, bytes, truncated: false, cacheControl: undefined, contentType: undefined }
}

/** The versions of the files that the gate's log records, and when each was in force for a host. */
export class PolicyHistory {
  private readonly policies = new LRUCache<string, { policy: SitePolicy; firstSeen: number }>({
    max: MAX_POLICIES,
    maxSize: MAX_TEXT_BYTES,
    sizeCalculation: ({ policy }) => policy.size + 1,
  })
  private readonly hosts = new LRUCache<string, Version[]>({ max: MAX_HOSTS })

  add(record: RecordedPolicy): void {
    const firstSeen = Date.parse(record.firstSeen) || Number.POSITIVE_INFINITY
    const known = this.policies.get(record.policy)
    if (known) known.firstSeen = Math.min(known.firstSeen, firstSeen)
    else {
      const files = Object.fromEntries(FILE_ROLES.map((role) => [role, fileIn(record, role)])) as SiteFiles
      this.policies.set(record.policy, { policy: new SitePolicy(files, record.policy), firstSeen })
    }
  }

  policy(hash: string | undefined): SitePolicy | undefined {
    return hash === undefined ? undefined : this.policies.get(hash)?.policy
  }

  /** A crawler was judged by this version. Call it in order of time. */
  used(host: string, hash: string, time: number): void {
    const versions = this.hosts.get(host) ?? []
    const latest = versions[0]
    if (latest?.hash === hash) {
      latest.lastUsed = time
      return
    }
    const firstSeen = this.policies.get(hash)?.firstSeen ?? time
    // A version that comes back is new again.
    const since = latest && firstSeen < latest.lastUsed ? time : Math.min(firstSeen, time)
    this.hosts.set(host, [{ hash, since, lastUsed: time }, ...versions].slice(0, MAX_VERSIONS))
  }

  /** For a request that a line refuses: since when every version has. An edit elsewhere does not make a rule new. */
  refusedSince({ host, client, request, policy: judgedBy }: Decision, time: number): number {
    const target = readTarget(request.target)
    let refusedSince = time
    for (const { hash, since } of this.hosts.get(host) ?? []) {
      const policy = this.policy(hash)
      const refuses =
        hash === judgedBy?.hash ||
        (policy && rulingOn(bindingsFor(policy, client, isCrawler(client.kind)), target)?.allow === false)
      if (!refuses) break
      refusedSince = since
    }
    return refusedSince
  }
}
