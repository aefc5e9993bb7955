import type { Decision, RequestFacts } from './decision.js'
import type { Gate } from './gate.js'

/** Reserved, so that no rule about addresses is likely to apply to it. */
const NOWHERE = '240.0.0.1'

export interface Question {
  readonly userAgent: string
  readonly target: string
  readonly host?: string | undefined
  readonly method?: string | undefined
  readonly address?: string | undefined
}

const factsOf = ({ userAgent, target, host, method, address }: Question): RequestFacts => ({
  method: method ?? 'GET',
  target,
  // With no address the request reads as forwarded for somebody unknown, so it is never an impostor.
  headers: { host, 'user-agent': userAgent, ...(address === undefined && { 'x-forwarded-for': 'unknown' }) },
  peer: address ?? NOWHERE,
  rehearsal: true,
})

/** What the gate would decide on this request, without counting it. */
export const rehearse = async (gate: Gate, question: Question): Promise<Decision> =>
  gate.decide(factsOf(question))

/** Waits for the look-ups that a live request would only start. */
export async function awaitIdentity({ rulebook, verifier }: Gate, question: Question): Promise<void> {
  const facts = factsOf(question)
  const { client } = rulebook.visitor(question.userAgent)
  await verifier.settle(client, rulebook.addresses.resolve(facts.peer, facts.headers), facts)
}
