import type { Kind } from '../../config/kinds.js'
import type { OwnerRules } from '../owner-rules.js'

/** The config's position on AI, for the formats that cannot name a client. */
export interface StatedUses {
  readonly training: boolean
  readonly answers: boolean
  readonly bulk: boolean
  readonly needsCredit: boolean
}

export function statedUses(owner: OwnerRules): StatedUses {
  const admits = (kind: Kind): boolean => {
    const { allowedBy, blockedBy } = owner.standingOf({ kind, tokens: [], fallbacks: [] }, '')
    return allowedBy !== undefined || blockedBy === undefined
  }
  return {
    training: admits('ai-training'),
    answers: (['ai-search', 'ai-assistant', 'ai-agent'] as const).some(admits),
    bulk: admits('crawler'),
    needsCredit: owner.preset?.attribution !== undefined,
  }
}
