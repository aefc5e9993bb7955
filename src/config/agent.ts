import { z } from 'zod'
import { KINDS } from './kinds.js'

const name = z
  .string()
  .trim()
  .regex(/^[\x20-\x7e]{1,100}$/, 'must be 1 to 100 printable ASCII characters')

/** One client, in the catalogue or under `agents:`. */
export const agentSchema = z.strictObject({
  name: name.describe('The product name in its User-Agent, and its robots.txt token.'),
  kind: z.enum(KINDS),
  operator: name.optional().describe('Who runs it.'),
  aliases: z.array(name).optional().describe('Other product names that mean this client in a User-Agent.'),
  match: z
    .enum(['anywhere', 'product', 'leading'])
    .optional()
    .describe(
      'Where its name counts in a User-Agent. For a common word use product (a whole product name that leads, has a version or follows "compatible") or leading (the whole first product). Default: anywhere.',
    ),
  library: z
    .boolean()
    .optional()
    .describe('Other clients are built on it, so any other name in the User-Agent comes first.'),
  controlToken: z
    .boolean()
    .optional()
    .describe('The name exists only in robots.txt. A request that bears it is fake.'),
  tokens: z
    .array(name)
    .optional()
    .describe('The robots.txt tokens that name it. Default: its name and aliases.'),
  fallbacks: z
    .array(name)
    .optional()
    .describe('Groups it obeys, first found, when no group names it. Tried before *.'),
  maxCrawlDelay: z
    .number()
    .min(0)
    .optional()
    .describe('The longest Crawl-delay it honours, in seconds. 0 if it ignores Crawl-delay.'),
  source: z.string().optional().describe('Where these facts come from.'),
})

export type AgentEntry = z.infer<typeof agentSchema>
