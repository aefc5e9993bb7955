export const AI_KINDS = ['ai-training', 'ai-search', 'ai-assistant', 'ai-agent'] as const

export const KINDS = [
  ...AI_KINDS,
  'search',
  'seo',
  'archive',
  'crawler',
  'preview',
  'feed',
  'monitor',
  'tool',
  'browser',
] as const

export type Kind = (typeof KINDS)[number]

const aiKinds: ReadonlySet<Kind> = new Set(AI_KINDS)
const crawlerKinds: ReadonlySet<Kind> = new Set([
  'ai-training',
  'ai-search',
  'ai-assistant',
  'search',
  'seo',
  'archive',
  'crawler',
])

export const isAi = (kind: Kind): boolean => aiKinds.has(kind)

/** Crawlers are the kinds that the `*` group of robots.txt binds. */
export const isCrawler = (kind: Kind): boolean => crawlerKinds.has(kind)
