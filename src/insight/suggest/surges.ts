import { subscriberOf } from '../../clients/address.js'
import { isAsset } from '../../gate/assets.js'
import { PathRules } from '../../robots/path-rules.js'
import { readTarget, type Target } from '../../robots/target.js'
import type { Replayed } from '../replay/replayer.js'
import { admit, type Table } from '../tally/tables.js'
import { MINUTE_MS } from '../tally/tally.js'
import { rounded, share, whole } from '../views/figures.js'
import type { Lead } from './lead.js'
import { Sightings } from './sightings.js'

const MAX_PATTERNS = 20_000
const MIN_ADDRESSES = 200
const MAX_REQUESTS_EACH = 5
/** People mostly arrive by a link. */
const MIN_UNREFERRED = 0.8
/** Of the busiest minute's rate. */
const BUDGET_SHARE = 0.25
const DEPTH = 3
const PLAIN_WORD = /^[\w.~%-]{1,60}$/

interface Crowd {
  readonly pattern: string
  readonly example: Target
  requests: number
  addresses: number
  unreferred: number
  minute: number
  inMinute: number
  peak: number
}

/** Each of a target's first folders at its own depth, and its first query key. */
function patternsOver({ path, written }: Target): string[] {
  const [, ...segments] = path.split('/')
  const patterns = segments
    .slice(0, Math.min(DEPTH, segments.length - 1))
    .flatMap((folder, depth) => (PLAIN_WORD.test(folder) ? `${'/*'.repeat(depth)}/${folder}/` : []))
  const [page = ''] = segments
  if (segments.length === 1 && PLAIN_WORD.test(page)) patterns.push(path)
  const [key = ''] = written.slice(path.length + 1).split(/[=&]/, 1)
  if (PLAIN_WORD.test(key) && !key.startsWith('utm_')) patterns.push(`/*?*${key}`)
  return patterns
}

const isSwarm = ({ requests, addresses, unreferred }: Crowd): boolean =>
  addresses >= MIN_ADDRESSES &&
  requests <= addresses * MAX_REQUESTS_EACH * 1.05 &&
  unreferred >= requests * MIN_UNREFERRED

/** Paths worth a `surge` budget: a great many browsers came for them, and each hardly more than once. */
export class SurgeLeads {
  private readonly crowds: Table<Crowd> = new Map()
  private readonly seen = new Sightings()

  add({ decision: { client, request, from }, time }: Replayed): void {
    if (client.kind !== 'browser') return
    const example = readTarget(request.target)
    if (isAsset(example)) return
    const minute = Math.floor(time / MINUTE_MS)
    for (const pattern of patternsOver(example)) {
      const crowd =
        this.crowds.get(pattern) ??
        admit(
          this.crowds,
          pattern,
          { pattern, example, requests: 0, addresses: 0, unreferred: 0, minute, inMinute: 0, peak: 0 },
          MAX_PATTERNS,
        )
      crowd.requests++
      if (this.seen.add(subscriberOf(from.address) + pattern)) crowd.addresses++
      if (!request.headers.referer) crowd.unreferred++
      crowd.inMinute = crowd.minute === minute ? crowd.inMinute + 1 : 1
      crowd.minute = minute
      crowd.peak = Math.max(crowd.peak, crowd.inMinute)
    }
  }

  list(): Lead[] {
    const chosen: Crowd[] = []
    const swarms = [...this.crowds.values()].filter(isSwarm)
    // Of patterns that cover the same crowd, the narrowest.
    const depthOf = ({ pattern }: Crowd): number => pattern.split('*').length
    for (const crowd of swarms.sort((a, b) => b.unreferred - a.unreferred || depthOf(b) - depthOf(a))) {
      if (!PathRules.allowing(chosen.map(({ pattern }) => pattern)).exempts(crowd.example)) chosen.push(crowd)
    }
    return chosen.map(({ pattern, requests, addresses, unreferred, peak }) => ({
      item: `{ paths: [${JSON.stringify(pattern)}], rate: ${Math.ceil((peak / 60) * BUDGET_SHARE)}/s }`,
      evidence:
        `About ${whole(addresses)} addresses with browsers' strings sent ${rounded(requests / addresses)} requests each, ` +
        `${share(unreferred, requests)} with no referrer, and ${whole(peak)} in the busiest minute.`,
    }))
  }
}
