// The config's keys as they are written in code. docs/configuration.md says what each means.
import type { Kind } from '../config/kinds.js'
import type { PRESET_NAMES } from '../config/preset.js'

/** Such as `'500ms'`, `'60s'` or `'2h'`. A number is seconds. */
type Duration = string | number
/** Such as `'10/s'` or `'30/m'`. */
type Rate = string
type List<Item = string> = readonly Item[] | Item
type Off = 'off' | false
type Limit = { rate?: Rate; burst?: number } | Rate | Off

export interface RobotsTexts {
  'robots.txt'?: string
  'ai.robots.txt'?: string
}

export interface AgentOptions {
  name: string
  kind: Kind
  operator?: string
  aliases?: List
  match?: 'anywhere' | 'product' | 'leading'
  library?: boolean
  controlToken?: boolean
  tokens?: List
  fallbacks?: List
  maxCrawlDelay?: number
  ranges?: List
  dns?: List
  signatureAgent?: List
  exhaustive?: boolean
  source?: string
}

/** The keys in which one site can differ from another. */
export interface SiteOptions {
  /** A folder, a URL, the text of robots.txt, or the text of each file by name. */
  robots?: string | RobotsTexts
  /** Nothing is relayed to it. It is asked for the files if `robots` is not set, and who is signed in. */
  origin?: string
  originTls?: { serverName?: string; ca?: string }
  refresh?: Duration
  mode?: 'enforce' | 'observe'
  preset?: (typeof PRESET_NAMES)[number]
  signals?: boolean
  publish?: boolean
  block?: { agents?: List; kinds?: List<Exclude<Kind, 'browser'>>; addresses?: List; lists?: List }
  allow?: { agents?: List; kinds?: List<Kind>; addresses?: List; paths?: List }
  grants?: readonly (({ operator: string } | { agent: string }) & { paths: List; verified?: boolean })[]
  limits?:
    | {
        crawler?: Limit
        other?: Limit
        suspect?: Limit
        agents?: Record<string, Limit>
        crawlDelay?: boolean
      }
    | Off
  refusal?: { status?: 402 | 403 | 429 | 451; message?: string }
  suspects?: 'label' | 'limit' | 'challenge' | 'block' | Off
  surge?: readonly { paths: List; rate: Rate }[]
  challenge?: {
    kind?: 'wait' | 'work'
    pass?: { lifetime?: Duration; rate?: Rate; burst?: number }
    signedIn?: { cookie?: List; check: string }
  }
}

/** The keys of the YAML file, less those of the proxy's listener. `robots` or `origin` is required. */
export interface GateOptions extends SiteOptions {
  sites?: Record<string, SiteOptions>
  /** Peers whose X-Forwarded-For is believed. The framework's own setting is not read. */
  trustProxy?: List
  clientHeader?: string
  agents?: readonly AgentOptions[]
  offline?: boolean
  dns?: List
  stateDir?: string
  secret?: string
  store?: string
  timeouts?: { connect?: Duration }
  log?: { decisions?: 'none' | 'refused' | 'bots' | 'all'; file?: string }
}
