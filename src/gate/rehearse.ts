import type { Decision } from './decision.js'
import type { Gate } from './gate.js'

/** Reserved, so that no rule about addresses is likely to apply to it. */
const NOWHERE = '240.0.0.1'

export interface Question {
  readonly userAgent: string
  readonly target: string
  readonly method?: string | undefined
  readonly address?: string | undefined
}

/** What the gate would decide on this request, without counting it. */
export const rehearse = async (
  gate: Gate,
  { userAgent, target, method, address }: Question,
): Promise<Decision> =>
  gate.decide({
    method: method ?? 'GET',
    target,
    headers: { 'user-agent': userAgent },
    peer: address ?? NOWHERE,
    rehearsal: true,
  })
