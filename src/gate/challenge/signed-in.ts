import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { LRUCache } from 'lru-cache'
import { subscriberOf } from '../../clients/address.js'
import type { Config } from '../../config/schema.js'
import type { Budget, Limit } from '../../limits/pacer.js'
import type { Decision } from '../decision.js'
import type { Spend } from '../pace-plan.js'
import type { AskOrigin } from './ask-origin.js'
import { cookiePair } from './cookies.js'

type Settings = NonNullable<Config['challenge']['signedIn']>

interface Credentials {
  cookie?: string
  authorization?: string
}

export interface SignedInEnvironment {
  readonly clock: () => number
  readonly spend: Spend
  readonly warn: (message: string) => void
}

const TIMEOUT_MS = 2000
const YES_FRESH_MS = 5 * 60_000
/** An older yes stands while the origin cannot be asked, so that a flood of junk locks nobody out. */
const YES_KEPT_MS = 24 * 3_600_000
/** Short, because some sites keep the same cookie when its holder signs in. */
const NO_FRESH_MS = 30_000
const MAX_ANSWERS = 10_000

const checks = (count: number, periodMs: number, burst: number): Limit => ({
  rule: 'challenge.signedIn',
  name: 'signed-in',
  rate: { count, periodMs },
  burst,
})
const ALL_CHECKS: Budget = { key: 'signed-in', limit: checks(5, 1000, 20) }
const CHECKS_PER_ADDRESS = checks(1, 2000, 10)

/** The same headers, with values that no origin gave out. */
const counterfeit = ({ cookie, authorization }: Credentials): Credentials => ({
  ...(cookie && { cookie: cookie.replace(/=[^;]*/g, '=robotgate0control') }),
  ...(authorization && { authorization: `Basic ${btoa('robotgate0control:')}` }),
})

/** Asks the origin whether a request's credentials are good. */
export class SignedIn {
  /** When each credential, by hash, was answered. Apart, so that junk cannot push out a yes. */
  private readonly yes = new LRUCache<string, number>({ max: MAX_ANSWERS })
  private readonly no = new LRUCache<string, number>({ max: MAX_ANSWERS })
  private readonly asking = new Map<string, Promise<boolean | undefined>>()
  private hasWarned = false

  constructor(
    private readonly settings: Settings,
    private readonly askOrigin: AskOrigin,
    private readonly environment: SignedInEnvironment,
  ) {}

  /** Returns a promise only when it has to ask. */
  check(decision: Decision): boolean | Promise<boolean> {
    const credentials = this.credentialsOf(decision)
    if (!credentials) return false
    const key = keyOf(decision, credentials)
    const known = this.freshAnswer(key)
    if (known !== undefined) return known
    const wasGood = this.ageIn(this.yes, key) < YES_KEPT_MS
    const answer =
      this.asking.get(key) ??
      (this.mayAsk(decision) && this.share(key, () => this.verify(decision, credentials)))
    return answer ? answer.then((isGood) => isGood ?? wasGood) : wasGood
  }

  private credentialsOf({ request: { headers } }: Decision): Credentials | undefined {
    const cookie = this.settings.cookie.flatMap((name) => cookiePair(headers, name) ?? []).join('; ')
    const { authorization } = headers
    if (!cookie && !authorization) return undefined
    return { ...(cookie && { cookie }), ...(authorization && { authorization }) }
  }

  private mayAsk({ from, request }: Decision): boolean {
    const own = { key: `signed-in ${subscriberOf(from.address)}`, limit: CHECKS_PER_ADDRESS }
    return !request.rehearsal && !this.environment.spend(from.shared ? [ALL_CHECKS] : [ALL_CHECKS, own])
  }

  /** A yes counts only from a path that says no to a counterfeit. */
  private async verify(decision: Decision, credentials: Credentials): Promise<boolean | undefined> {
    const isGood = await this.ask(decision, credentials)
    if (!isGood) return isGood
    const junk = counterfeit(credentials)
    const key = `control ${keyOf(decision, junk)}`
    const takesJunk =
      this.freshAnswer(key) ??
      (await (this.asking.get(key) ?? this.share(key, () => this.ask(decision, junk))))
    if (takesJunk && !this.hasWarned) {
      this.hasWarned = true
      this.environment.warn(
        `challenge.signedIn.check: ${this.settings.check} answers 2xx to made-up credentials too, so nobody counts as signed in. Choose a path that needs a login.`,
      )
    }
    return takesJunk === undefined ? undefined : !takesJunk
  }

  /** One question at a time for a key, whose answer is then kept. */
  private share(key: string, question: () => Promise<boolean | undefined>): Promise<boolean | undefined> {
    const answer = question().then((isGood) => {
      this.asking.delete(key)
      if (isGood === false) this.yes.delete(key)
      if (isGood !== undefined) (isGood ? this.yes : this.no).set(key, this.environment.clock())
      return isGood
    })
    this.asking.set(key, answer)
    return answer
  }

  /** Undefined: the origin did not say. */
  private async ask(
    { request, host, from }: Decision,
    credentials: Credentials,
  ): Promise<boolean | undefined> {
    // Some origins end a session that turns up with another address or browser.
    const headers = {
      host: request.headers.host ?? host,
      'user-agent': request.headers['user-agent'] ?? '',
      'x-forwarded-for': from.address.text,
      'x-forwarded-proto': request.headers['x-forwarded-proto'] === 'https' ? 'https' : 'http',
      ...credentials,
    }
    const signal = AbortSignal.timeout(TIMEOUT_MS)
    try {
      const timeout = once(signal, 'abort').then(() => undefined)
      const status = await Promise.race([this.askOrigin(this.settings.check, headers, signal), timeout])
      return status === undefined || status === 429 || status >= 500
        ? undefined
        : status >= 200 && status < 300
    } catch {
      return undefined
    }
  }

  private freshAnswer(key: string): boolean | undefined {
    if (this.ageIn(this.yes, key) < YES_FRESH_MS) return true
    return this.ageIn(this.no, key) < NO_FRESH_MS ? false : undefined
  }

  private ageIn(answers: LRUCache<string, number>, key: string): number {
    return this.environment.clock() - (answers.get(key) ?? Number.NEGATIVE_INFINITY)
  }
}

const keyOf = ({ host }: Decision, { cookie, authorization }: Credentials): string =>
  createHash('sha256')
    .update(JSON.stringify([host, cookie, authorization]))
    .digest('base64')
