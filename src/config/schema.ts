import { z } from 'zod'
import { adminSection } from './admin.js'
import { agentSchema, name } from './agent.js'
import { agentPattern } from './agent-pattern.js'
import { deployment } from './deployment.js'
import { dnsServer, listenOrSocket, location, origin } from './endpoints.js'
import { KINDS } from './kinds.js'
import { PRESET_NAMES } from './preset.js'
import { challenge, secret, surge, suspects } from './scrapers.js'
import { limitInFull, limitsInFull } from './shorthands.js'
import { sitesSchema } from './sites.js'
import { duration, flag, list, network, numeric, oneOf, pathPattern, rate, section } from './values.js'

const burst = numeric(z.int().min(1)).describe('How many requests may arrive at once.')

function switchable<T extends z.ZodType>(schema: T) {
  return z.preprocess(limitInFull, z.union([schema, z.literal('off')]))
}

const limit = (defaultRate: string, defaultBurst: number) =>
  switchable(
    z.strictObject({ rate: rate.prefault(defaultRate), burst: burst.prefault(defaultBurst) }),
  ).prefault({})

const limitedName = name.refine(
  (text) => !/^\/|[*|]/.test(text),
  'must be one name, such as ClaudeBot. Patterns do not work here',
)

const limits = z.strictObject({
  crawler: limit('10/s', 20).describe('For each crawler address.'),
  other: limit('50/s', 500).describe('For every other address. Assets are not counted.'),
  suspect: limit('30/m', 10).describe('For each suspect address, under suspects: limit.'),
  agents: z
    .preprocess(
      (value) => value ?? {},
      z.record(limitedName, switchable(z.strictObject({ rate, burst: burst.optional() }))),
    )
    .prefault({})
    .describe('By name: one budget across all its addresses, in place of the two above.'),
  crawlDelay: flag.prefault(true).describe("Enforce the robots files' Crawl-delay."),
})

const kind = oneOf(KINDS)

const grant = z
  .strictObject({
    operator: z.string().optional().describe('As the catalogue names it, such as OpenAI.'),
    agent: z.string().optional(),
    paths: list(pathPattern).refine((paths) => paths.length > 0, 'is required'),
    verified: flag.prefault(true).describe('false: also for a client that only claims the name.'),
  })
  .refine(({ operator, agent }) => !operator !== !agent, 'needs either operator or agent')

const settings = z.strictObject({
  origin: origin.optional().describe('The site behind the gate: http://, https:// or unix:.'),
  originTls: section({
    serverName: z.string().optional().describe("The name on the origin's certificate. Default: its host."),
    ca: z.string().optional().describe('A PEM file of the authorities to trust, in place of the usual ones.'),
  }).describe('For an https origin.'),
  listen: listenOrSocket.prefault('127.0.0.1:8080').describe('Address and port, or unix:/path/to.sock.'),
  ...deployment,
  mode: oneOf(['enforce', 'observe'])
    .prefault('enforce')
    .describe('observe decides and logs, but changes no response.'),
  offline: flag.prefault(false).describe('Fetch no address lists or keys, and ask no DNS server.'),
  robots: location
    .optional()
    .describe('A folder or URL that holds the robots files, if the origin does not.'),
  refresh: duration.prefault('60s').describe('How long a copy of the robots files stays fresh.'),
  preset: oneOf(PRESET_NAMES).optional().describe("Adds refusals and statements to the site's own files."),
  signals: flag.prefault(true).describe('Refuse AI clients on usage signals and page tags.'),
  publish: flag
    .prefault(true)
    .describe("Show the config's refusals and statements in robots.txt and in headers."),
  trustProxy: list(network).describe('Peers whose X-Forwarded-For is believed.'),
  clientHeader: z
    .string()
    .regex(/^[\w-]+$/, 'must be a header name, such as CF-Connecting-IP')
    .optional()
    .describe("The header in which trusted peers give the client's address, if not X-Forwarded-For."),
  block: section({
    agents: list(agentPattern).describe('Names, or /regex/ over the User-Agent.'),
    kinds: list(kind.refine((each) => each !== 'browser', 'browser would refuse every reader of the site')),
    addresses: list(network),
    lists: list(location).describe('Files or URLs of names: plain, robots.txt or robots.json.'),
  }).describe('Refused everywhere, whatever the robots files say.'),
  allow: section({
    agents: list(agentPattern).describe('Names, or /regex/ over the User-Agent. Still paced.'),
    kinds: list(kind).describe('Still paced.'),
    addresses: list(network).describe('Never refused or paced.'),
    paths: list(pathPattern).describe('robots.txt patterns. Never refused or paced.'),
  }).describe('Let in, whatever block and the robots files say.'),
  grants: list(grant).describe('Paths opened to one operator or agent, whatever else refuses it.'),
  agents: list(agentSchema).describe('Clients to add to the catalogue, or changes to those in it.'),
  limits: z.preprocess(limitsInFull, limits).prefault({}).describe('Past these rates a client gets 429.'),
  suspects,
  surge,
  challenge,
  secret,
  refusal: section({
    status: numeric(z.literal([402, 403, 429, 451])).prefault(403),
    message: z.string().max(2000).optional().describe('Replaces the text of a refusal.'),
  }).describe('What a refused client gets.'),
  timeouts: section({
    connect: duration.prefault('5s').describe('To connect to the origin.'),
    firstByte: duration.prefault('2m').describe('For the origin to begin its answer.'),
    client: duration
      .prefault('60s')
      .describe('For a client to send its headers, or to send or take more data.'),
    shutdown: duration.prefault('8s').describe('For open requests to finish after SIGTERM.'),
  }),
  dns: list(dnsServer).describe("Servers for verifying crawlers. Default: the system's."),
  stateDir: z.string().optional().describe('A folder for cached lists. Default: the XDG state folder.'),
  admin: adminSection,
  log: section({
    decisions: oneOf(['none', 'refused', 'bots', 'all'])
      .prefault('bots')
      .describe('bots: refusals, crawlers and AI agents.'),
    file: z.string().optional().describe('Default: standard output.'),
  }).describe('The decision log.'),
})

export const configSchema = settings.extend({ sites: sitesSchema(settings) })

/** Once loaded, each site has a whole config of its own. */
export interface Config extends z.output<typeof settings> {
  sites: Record<string, Config>
  /** Only for a gate inside an application: the robots files that it gave as text, by name. */
  inProcess?: { readonly texts: Readonly<Record<string, string>> | undefined }
}

/** A config that can relay. */
export type ProxyConfig = Config & { origin: NonNullable<Config['origin']> }

export interface JsonSchema {
  type?: string | string[]
  properties?: Record<string, JsonSchema>
  additionalProperties?: JsonSchema | boolean
  items?: JsonSchema
  anyOf?: JsonSchema[]
}

let generated: JsonSchema | undefined

/** The config's shape, for editors. It also tells which keys exist. */
export function jsonSchema(): JsonSchema {
  generated ??= z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' }) as JsonSchema
  return generated
}
