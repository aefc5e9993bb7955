import { describeSkipped } from '../read/log-file.js'
import type { Summary } from '../tally/summary.js'
import { several } from '../views/figures.js'
import type { Replayer } from './replayer.js'
import type { Reading } from './run.js'

/** What the reader must know before trusting the figures. */
export function notesOn(
  summary: Summary,
  reading: Reading,
  { lines }: Replayer,
  hasFiles: boolean,
): string[] {
  const { skipped, firstSkipped, gaps } = reading
  const missing = gaps.reduce((sum, { from, missingLines }) => sum + (from ? (missingLines ?? 0) : 0), 0)
  const fromAccessLogs = summary.requests > lines.own
  const requests = (count: number): string => several(count, 'request')
  return [
    firstSkipped &&
      `${several(skipped, 'line')} could not be read. The first is ${describeSkipped(firstSkipped)}`,
    fromAccessLogs &&
      !hasFiles &&
      'No robots files were applied. Give the site with --site to see who ignores them.',
    fromAccessLogs &&
      hasFiles &&
      'An access log does not say which rules were in force. A crawler may not have been shown these at the time.',
    fromAccessLogs &&
      summary.collateral.search > 0 &&
      'Crawlers are not looked up for an access log. A live gate lets a verified search engine past the * group.',
    lines.folded > 0 &&
      `Rate limits were not applied to ${requests(lines.folded)}: every hour's lines bear the same minute, so their true pace is unknown.`,
    lines.late > 0 &&
      `Rate limits were not applied to ${requests(lines.late)} too far out of order. Name rotated files one by one instead of joining them.`,
    lines.shared * 2 > summary.requests &&
      "Most addresses are private or a CDN's and may stand for many visitors. Set trustProxy on the gate, or pass --trust-proxy for an access log that has X-Forwarded-For.",
    lines.changed > 0 && `The decision differs from the logged one for ${requests(lines.changed)}.`,
    lines.withoutPolicy > 0 &&
      `The log lacks the robots files for ${requests(lines.withoutPolicy)}, so the logged decision stands.`,
    missing > 0 &&
      `The gate's log is missing ${several(missing, 'line')}, dropped or in a file that was not given.`,
    lines.own > 0 &&
      !fromAccessLogs &&
      summary.kinds.every(
        ({ kind, requests, refused }) =>
          kind !== 'browser' || requests <= refused + summary.suspects.requests,
      ) &&
      'People are in the gate\'s log only with "log.decisions: all", so their visits and referrals are not counted here.',
  ].filter((note) => typeof note === 'string')
}
