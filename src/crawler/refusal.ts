export type RefusalCode =
  /** A rule in robots.txt or ai.robots.txt closes the URL. */
  | 'disallowed'
  /** A signal, in the site's files or in the page, says no to what this crawler is for. */
  | 'usage'
  /** robots.txt gave 429, a 5xx or no answer, which RFC 9309 reads as "stay out". */
  | 'unreachable'
  /** The site answered 403, now or earlier. */
  | 'forbidden'
  /** The site wants a longer wait than `maxWaitMs`, or the retries ran out. */
  | 'slow-down'

export interface Grounds {
  readonly code: RefusalCode
  /** Such as `robots.txt:12`, `meta:robots` or `status:403`. */
  readonly rule: string
  /** The rule's text, or what happened. It may hold text from the site. */
  readonly detail: string
  /** For `slow-down`: how long to stay away. */
  readonly retryAfterMs?: number
}

/** The site does not want this request. `url` is the refused one, which may be a redirect's target. */
export class RefusedError extends Error {
  override readonly name = 'RefusedError'
  readonly code: RefusalCode
  readonly rule: string
  readonly detail: string
  readonly retryAfterMs: number | undefined

  constructor(
    readonly url: string,
    { code, rule, detail, retryAfterMs }: Grounds,
  ) {
    super(`${url} is refused by ${rule} (${detail})`)
    this.code = code
    this.rule = rule
    this.detail = detail
    this.retryAfterMs = retryAfterMs
  }
}
