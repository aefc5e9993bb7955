// The site as the public gets it, against what its gate is configured to do.
import type { RobotsRecord } from '../../../robots/records.js'
import { ROBOTS_PATH } from '../../paths.js'
import { BLOCK_END } from '../../publish/block.js'
import { recordLine } from '../../publish/render.js'
import type { SitePolicy } from '../../site-policy.js'
import type { Located } from '../finding.js'
import type { Subject } from '../subject.js'
import { quoted } from '../words.js'
import type { Prober } from './prober.js'

/** The gate that should stand behind the URL. */
export interface Deployment {
  /** The files that it reads. */
  readonly enforced: Pick<Subject, 'policy' | 'files'>
  /** It adds a block to robots.txt. */
  readonly addsBlock: boolean
  /** A crawler that it refuses the home page to, if it refuses any. */
  readonly refused: string | undefined
}

const CACHE_HEADERS = ['cf-cache-status', 'x-cache', 'x-cache-status', 'cache-status', 'x-vercel-cache']

const recordsOf = ({ robots }: SitePolicy): readonly RobotsRecord[] => robots?.parsed.records ?? []

const sameRecord = (a: RobotsRecord | undefined, b: RobotsRecord | undefined): boolean =>
  a?.key === b?.key && a?.value === b?.value

/** Both are compared without the gate's block, which also depends on downloaded lists. */
function* ownRulesDiffer(shown: SitePolicy, enforced: SitePolicy): Iterable<Located> {
  const [ours, theirs] = [recordsOf(enforced), recordsOf(shown)]
  const longer = ours.length > theirs.length ? ours : theirs
  const at = longer.findIndex((_, index) => !sameRecord(ours[index], theirs[index]))
  if (at === -1) return
  const say = (record: RobotsRecord | undefined): string => (record ? quoted(recordLine(record)) : 'nothing')
  yield {
    file: 'robots.txt',
    line: theirs[at]?.line ?? 0,
    code: 'public-file-differs',
    message: `The public file has ${say(theirs[at])} where the one that the gate enforces has ${say(ours[at])}. Crawlers are shown one policy and held to another.`,
    fix: "Purge /robots.txt from the CDN and turn off its managed robots.txt, or point robots: in the config at the public file's source.",
  }
}

function cacheSign(headers: Headers): string | undefined {
  const name = CACHE_HEADERS.find((each) => /hit|stale/i.test(headers.get(each) ?? '')) ?? 'age'
  return headers.has(name) ? `${name}: ${headers.get(name)}` : undefined
}

async function* refusedButServed(prober: Prober, crawler: string): AsyncIterable<Located> {
  // First as anybody, which fills the cache if there is one.
  const page = await prober.follow(new URL('/', prober.site))
  if (page?.status !== 200) return
  const answer = await prober.get(page.url, `${crawler}/1.0 (robotgate lint)`)
  if (answer?.status !== 200) return
  const sign = cacheSign(answer.headers)
  const served = `The config refuses ${crawler}, yet a request in that name got ${answer.url.pathname}`
  const at = { file: 'robots.txt', line: 0 }
  yield sign
    ? {
        ...at,
        code: 'cdn-serves-refused',
        message: `${served} from a cache (${quoted(sign)}). Cache hits never reach the gate.`,
        fix: 'Make the CDN bypass its cache for crawlers, or refuse them there too.',
      }
    : {
        ...at,
        code: 'not-enforced',
        message: `${served}. The request did not pass through a gate with this config.`,
        fix: 'Check that traffic goes through the gate, and that whatever stands in front forwards the User-Agent.',
      }
}

export async function* checkDeployment(
  shown: Subject,
  { enforced, addsBlock, refused }: Deployment,
  prober: Prober,
): AsyncIterable<Located> {
  const { robots } = enforced.files
  if (robots.state === 'failed') {
    const message = `The config's own robots.txt cannot be read from here (${robots.reason}), so the public one was not compared with it.`
    yield {
      file: robots.name,
      line: 0,
      code: 'not-checked',
      topic: 'origin',
      message,
      fix: 'Run lint where the gate runs.',
    }
  } else if (shown.files.robots.state !== 'failed') {
    yield* ownRulesDiffer(shown.policy, enforced.policy)
    const served = addsBlock ? await prober.follow(new URL(ROBOTS_PATH, prober.site)) : undefined
    if (served && !served.next && !served.body.includes(BLOCK_END)) {
      yield {
        file: robots.name,
        line: 0,
        code: 'public-file-differs',
        topic: 'block',
        message:
          'The public file lacks the block that the gate adds, so crawlers are refused without being told.',
        fix: 'Let /robots.txt through to the gate, and purge it from the CDN.',
      }
    }
  }
  if (refused) yield* refusedButServed(prober, refused)
}
