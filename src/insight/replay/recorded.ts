// What a line of the gate's own log knows better than a replay can.
import type { Classifier } from '../../clients/classify.js'
import { type Client, robotsToken } from '../../clients/client.js'
import type { Identification } from '../../clients/verify/verifier.js'
import type { Decision } from '../../gate/decision.js'
import { paceOf } from '../log-record.js'
import type { Recorded } from '../read/own-lines.js'
import { citesLine } from '../tally/count.js'

/** What is being tried in place of what the gate had at the time. */
export interface Trial {
  readonly files: boolean
  readonly config: boolean
}

const LISTED = /^(?:allow\.|block\.|grants\[|preset:)/

/** A line of the log holds all that these rules look at. Page tags, suspects and passes need more. */
const isRepeatable = (rule = ''): boolean => citesLine(rule) || LISTED.test(rule) || rule === 'impostor'

const isPaced = ({ action, rule = '' }: Decision | Recorded): boolean =>
  action === 'limit' && (citesLine(rule) || rule.startsWith('limits.'))

export function recalledIdentity(
  recorded: Recorded,
  claimed: Client,
  classifier: Classifier,
): Identification {
  const { name, kind, identity, verifiedBy, reasons } = recorded
  // A signature, or an entry in a config that is not at hand, can name a client that its User-Agent does not.
  const isRenamed = name !== undefined && (verifiedBy ? name !== claimed.name : claimed.kind === 'browser')
  const client = isRenamed
    ? (classifier.named(name) ?? { kind, name, tokens: [robotsToken(name)], fallbacks: [] })
    : claimed
  return { client, identity, verifiedBy, reasons }
}

/** Whether the verdict in the log stands in place of the replay's. */
export function recordedStands(recorded: Recorded, replayed: Decision, trial: Trial): boolean {
  if (!trial.config && LISTED.test(recorded.rule ?? '')) return true
  if (LISTED.test(replayed.rule ?? '') && replayed.budgets.length === 0) return false
  if ([recorded, replayed].some(({ action, rule }) => action === 'deny' && isRepeatable(rule))) {
    // The log masks queries, so under the same files the gate saw more than a replay can.
    const sawMore = recorded.policy === replayed.policy?.hash && replayed.request.target.includes('?')
    return sawMore && ![recorded, replayed].some(({ rule = '' }) => LISTED.test(rule) || rule === 'impostor')
  }
  if (!isPaced(recorded) && !isPaced(replayed)) return recorded.action !== replayed.action
  // A line bears the time at which its response ended, so under the same limits the gate knew better.
  if (recorded.pace === paceOf(replayed)) return true
  return !trial.config && !(trial.files && [recorded.rule, replayed.rule].some(citesLine))
}
