// The lines of the gate's own log, as a reader needs them. Fields that it does not know are passed over.
import { z } from 'zod'
import { KINDS } from '../../config/kinds.js'

const optionalText = z.string().optional()
const texts = z.record(z.string(), z.string())

export const decisionLine = z.object({
  host: z.string(),
  method: z.string(),
  path: z.string(),
  address: z.string(),
  userAgent: z.string(),
  referrerHost: optionalText,
  kind: z.enum(KINDS),
  name: optionalText,
  identity: z.enum(['verified', 'unverified', 'impostor']),
  verifiedBy: z.enum(['range', 'dns', 'signature']).optional(),
  action: z.enum(['allow', 'deny', 'limit', 'challenge']),
  enforced: z.boolean(),
  rule: optionalText,
  reasons: z.array(z.string()).default([]),
  suspect: z.boolean().optional(),
  authorized: z.boolean().optional(),
  pace: optionalText,
  policy: optionalText,
  status: z.int().min(0),
  bytes: z.int().min(0),
})

export const policyLine = z.object({
  policy: z.string(),
  firstSeen: z.string(),
  files: texts,
  base64: texts.optional(),
})

/** What the gate made of a request at the time. */
export type Recorded = z.output<typeof decisionLine>
export type RecordedPolicy = z.output<typeof policyLine>
