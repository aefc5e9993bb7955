import { setTimeout as sleep } from 'node:timers/promises'
import { isUrl } from '../../../config/endpoints.js'
import { VERSION } from '../../../version.js'
import { reasonFor } from '../../origin-socket.js'
import { NO_BODY, readCapped } from '../../source.js'
import { isHtml } from '../../usage/head-reader.js'
import { HeadParser, type PageHead } from '../../usage/page-head.js'

export const MAX_REQUESTS = 30
const GAP_MS = 250
const REQUEST_MS = 10_000
const TOTAL_MS = 60_000
const MAX_REDIRECTS = 3
const USER_AGENT = `robotgate/${VERSION} (lint)`
const LOGIN = /(?:^|[/._-])(?:log[-_]?in|log[-_]?on|sign[-_]?in|sso|oauth2?|auth|authorize)(?:[/.]|$)/i

export interface Answer {
  readonly url: URL
  readonly status: number
  readonly headers: Headers
  /** At most 2 MiB of it. */
  readonly body: Buffer
  /** Where it redirects to. */
  readonly next: URL | undefined
}

export interface ProberOptions {
  readonly gapMs?: number
  /** Called before each request, with how many came before it. */
  readonly onRequest?: (sent: number, url: URL) => void
}

export function webUrl(text: string, base: URL): URL | undefined {
  const url = URL.canParse(text, base.href) ? new URL(text, base) : undefined
  return url && isUrl(url.href) ? url : undefined
}

export const targetOf = (url: URL): string => url.pathname + url.search

export const isLogin = ({ hostname, pathname }: URL): boolean =>
  LOGIN.test(pathname) || /^(?:login|auth|sso|accounts?)\./.test(hostname)

export function headOf({ headers, body }: Answer): PageHead {
  const parser = new HeadParser()
  if (isHtml(headers.get('content-type') ?? undefined)) parser.write(body)
  return parser.head
}

/** A few spaced requests to one site, and to no other. */
export class Prober {
  /** Why it stopped early, if it did. It then answers nothing more. */
  stopped: string | undefined
  private sent = 0
  private readonly deadline = performance.now() + TOTAL_MS
  private readonly answers = new Map<string, Answer | undefined>()

  constructor(
    readonly site: URL,
    private readonly options: ProberOptions = {},
  ) {}

  /** The same host, give or take `www.` and the scheme. */
  owns({ host }: URL): boolean {
    return host.replace(/^www\./, '') === this.site.host.replace(/^www\./, '')
  }

  /** Follows redirects within the site, but not to a login page. */
  async follow(url: URL, userAgent?: string): Promise<Answer | undefined> {
    let answer = await this.get(url, userAgent)
    for (let hops = 0; hops < MAX_REDIRECTS; hops++) {
      if (!answer?.next || !this.owns(answer.next) || isLogin(answer.next)) break
      answer = await this.get(answer.next, userAgent)
    }
    return answer
  }

  async get(url: URL, userAgent = USER_AGENT): Promise<Answer | undefined> {
    const key = `${userAgent} ${url.href}`
    if (!this.answers.has(key) && this.owns(url) && !url.username && !url.password)
      this.answers.set(key, await this.send(url, userAgent))
    return this.answers.get(key)
  }

  private async send(url: URL, userAgent: string): Promise<Answer | undefined> {
    if (this.sent >= MAX_REQUESTS) this.stopped ??= `${MAX_REQUESTS} requests is the limit`
    if (performance.now() > this.deadline) this.stopped ??= 'a minute is the limit'
    if (this.stopped) return undefined
    this.options.onRequest?.(this.sent, url)
    this.sent++
    await sleep(this.options.gapMs ?? GAP_MS)
    try {
      const signal = AbortSignal.timeout(REQUEST_MS)
      const init = { headers: { 'user-agent': userAgent }, redirect: 'manual', signal } as const
      const { status, headers, body: stream } = await fetch(url, init)
      const body = stream ? await readCapped(stream as AsyncIterable<Buffer>) : NO_BODY
      if (status === 429 || status === 503) {
        this.stopped = `${targetOf(url)} answered ${status}`
        return undefined
      }
      const location = status >= 300 && status < 400 && headers.get('location')
      return { url, status, headers, body, next: location ? webUrl(location, url) : undefined }
    } catch (error) {
      this.stopped = `${targetOf(url)}: ${reasonFor((error as Error).cause ?? error)}`
      return undefined
    }
  }
}
