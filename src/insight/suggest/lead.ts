import { couldHaveKnown } from '../replay/policy-history.js'
import type { Replayed } from '../replay/replayer.js'
import { isDisallowed } from '../tally/count.js'

/** An item for a list in the config, and why. */
export interface Lead {
  /** As YAML. */
  readonly item: string
  readonly evidence: string
}

/** Asked for what the files refuse, by a rule that is not known to be too new. */
export const ignoresRule = ({ decision, ruleSince, time }: Replayed): boolean =>
  isDisallowed(decision) && (ruleSince === undefined || couldHaveKnown(ruleSince, time))
