import type { Kind } from '../../config/kinds.js'
import { USES, type Use } from '../../config/preset.js'

/** Yes, no, or absent for unset. */
export type Wishes = Partial<Record<Use, boolean>>

/** What a site says of each use, whichever dialect it said it in, with the rule that says so. */
export type Statement = Partial<Record<Use, { readonly allowed: boolean; readonly rule: string }>>

/** A kind is refused when every use that it fetches for gets a no. Search engines never are. */
const PURPOSES: Partial<Record<Kind, readonly Use[]>> = {
  'ai-training': ['training'],
  'ai-search': ['search', 'input'],
  'ai-assistant': ['input'],
  'ai-agent': ['input'],
}

/** Adds wishes to a statement. Any no wins, and the first rule to say it is the one cited. */
export function state(statement: Statement, wishes: Wishes, rule: string): void {
  for (const use of USES) {
    const allowed = wishes[use]
    if (allowed !== undefined && (!statement[use] || (statement[use].allowed && !allowed))) {
      statement[use] = { allowed, rule }
    }
  }
}

export interface UsageRefusal {
  readonly rule: string
  /** Such as `no-training`. */
  readonly reasons: readonly string[]
}

export function refusalIn(statement: Statement, kind: Kind): UsageRefusal | undefined {
  const uses = PURPOSES[kind]
  const deciding = uses && statement[uses.at(-1) as Use]
  if (!deciding || !uses.every((use) => statement[use]?.allowed === false)) return undefined
  return { rule: deciding.rule, reasons: uses.map((use) => `no-${use}`) }
}
