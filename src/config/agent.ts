import { z } from 'zod'
import { isUrl } from './endpoints.js'
import { KINDS } from './kinds.js'
import { BadValue, flag, isCidr, list, oneOf, textAs } from './values.js'

export const name = z
  .string()
  .trim()
  .regex(/^[\x20-\x7e]{1,100}$/, 'must be 1 to 100 printable ASCII characters')

/** Left out, it keeps the catalogue's value; written empty, it clears it. */
const optionalList = <T extends z.ZodType>(item: T) => list(item).unwrap().optional()

const LIKE_AN_ADDRESS = /^(?:\d[\d.*\s-]*|[\da-f]*:[\da-f:.]*)(?:\/\d*)?$/i
const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i

/** Whether an item of `ranges` names a file, and not an address, a CIDR range or a URL, even a mistyped one. */
export const isRangeFile = (text: string): boolean =>
  text.trim() !== '' && !LIKE_AN_ADDRESS.test(text.trim()) && !SCHEME.test(text.trim())

const range = textAs((text) => {
  if (isUrl(text) && /^[^/]*\/\/[^/]*@/.test(text))
    throw new BadValue('must not hold a user name or password')
  if (isCidr(text) || (isUrl(text) && URL.canParse(text)) || isRangeFile(text)) return text
  throw new BadValue(`"${text}" is not an address, a range such as 203.0.113.0/24, a file or an http(s) URL`)
})

const dnsSuffix = textAs((text) => {
  const suffix = text.toLowerCase().replace(/^\*?\.|\.$/g, '')
  if (/^(?:[\w-]+\*\.)?(?:[\w-]+\.)+[a-z][\w-]*$/.test(suffix)) return suffix
  throw new BadValue(`"${text}" is not a domain such as crawl.example.com or crawl-*.example.com`)
})

const LOOPBACK_HTTP = /^http:\/\/(?:localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?(?:\/|$)/i

// The header's value is in quotes, and is likely to be pasted with them.
const keyDirectory = textAs((text) => {
  const unquoted = text.replace(/^"(.*)"$/, '$1')
  const url = SCHEME.test(unquoted) ? unquoted : `https://${unquoted}`
  if (URL.canParse(url) && (/^https:/i.test(url) || LOOPBACK_HTTP.test(url))) return url
  throw new BadValue(
    `"${text}" is not an https URL such as https://bot.example.com (http is for loopback only)`,
  )
})

/** One client, in the catalogue or under `agents:`. */
export const agentSchema = z.strictObject({
  name: name.describe('The product name in its User-Agent, and its robots.txt token.'),
  kind: oneOf(KINDS),
  operator: name.optional().describe('Who runs it.'),
  aliases: optionalList(name).describe('Other product names that mean this client in a User-Agent.'),
  match: z
    .enum(['anywhere', 'product', 'leading'])
    .optional()
    .describe(
      'Where its name counts in a User-Agent. For a common word use product (a whole product name that leads, has a version or follows "compatible") or leading (the whole first product). Default: anywhere.',
    ),
  library: flag
    .optional()
    .describe('Other clients are built on it, so any other name in the User-Agent comes first.'),
  controlToken: flag
    .optional()
    .describe('The name exists only in robots.txt. A request that bears it is fake.'),
  tokens: optionalList(name).describe('The robots.txt tokens that name it. Default: its name and aliases.'),
  fallbacks: optionalList(name).describe(
    'Groups it obeys, first found, when no group names it. Tried before *.',
  ),
  maxCrawlDelay: z
    .number()
    .min(0)
    .optional()
    .describe('The longest Crawl-delay it honours, in seconds. 0 if it ignores Crawl-delay.'),
  ranges: optionalList(range).describe('Its addresses: CIDR ranges, or files or URLs that list them.'),
  dns: optionalList(dnsSuffix).describe('Domains under which its addresses have their reverse DNS names.'),
  signatureAgent: optionalList(keyDirectory).describe('Its Web Bot Auth key directories.'),
  exhaustive: flag
    .optional()
    .describe('false: its ranges and dns verify it, but missing them makes no impostor. Default: true.'),
  source: z.string().optional().describe('Where these facts come from.'),
})

export type AgentEntry = z.infer<typeof agentSchema>
