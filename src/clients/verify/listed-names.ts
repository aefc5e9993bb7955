import type { Kind } from '../../config/kinds.js'
import type { Classifier } from '../classify.js'
import type { Client } from '../client.js'
import type { List } from '../lists/list.js'
import type { Names } from '../lists/name-list.js'

/** Refusing these costs a site its ranking, its link cards, its subscribers or its ads. */
const SPARED_KINDS: readonly Kind[] = ['browser', 'search', 'preview', 'feed', 'monitor']
/** Lists carry these, but people send them: any browser, Visual Studio Code, OpenAI's SDKs and git. */
const PEOPLES_NAMES = ['mozilla', 'code', 'openai', 'git', 'git-lfs']

/** Webhooks and the owner's own scripts arrive under an HTTP library's name. */
const isSpared = ({ kind, entry }: Client): boolean =>
  kind === 'browser' || (entry !== undefined && (SPARED_KINDS.includes(kind) || entry.library === true))

/** The names on the block lists, less those that a list is not trusted to refuse. */
export class ListedNames {
  readonly names: string[] = []
  readonly spared: string[] = []
  /** The source of the first list with a catalogued client or a token. */
  private readonly sources = new Map<Client | string, string>()

  constructor(lists: readonly List<Names>[], classifier: Classifier) {
    const sparedTokens = new Set([
      ...PEOPLES_NAMES,
      ...classifier
        .clients()
        .flatMap((client) => (isSpared(client) ? [...client.tokens, ...client.fallbacks] : [])),
    ])
    const seen = new Set<string>()
    for (const { source, contents } of lists) {
      for (const [token, name] of contents ?? []) {
        if (seen.has(token)) continue
        seen.add(token)
        const catalogued = classifier.named(token)
        // Google's parser stops at a digit or a space, so publishing `Googlebot 2` would ban Googlebot.
        const asPublished = classifier.named(token.replace(/[^a-z_-].*/, ''))
        const harms = sparedTokens.has(token) || asPublished?.kind === 'search'
        if (harms || isSpared(catalogued ?? classifier.classify(name))) {
          this.spared.push(name)
          continue
        }
        this.names.push(name)
        this.sources.set(token, source)
        if (catalogued && !this.sources.has(catalogued)) this.sources.set(catalogued, source)
      }
    }
  }

  listing(client: Client): string | undefined {
    if (this.sources.size === 0 || isSpared(client)) return undefined
    let source = this.sources.get(client)
    for (const token of client.tokens) source ??= this.sources.get(token)
    return source
  }
}
