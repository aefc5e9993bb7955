import type { Config } from '../../config/schema.js'
import type { Budget, Limit } from '../../limits/pacer.js'
import { splitTarget, type Target } from '../../robots/target.js'
import { conclude, type Decision } from '../decision.js'
import { hostName } from '../host.js'
import { limitAt, type Spend } from '../pace-plan.js'
import { plainReply } from '../replies.js'
import { readCookie, setCookie } from './cookies.js'
import { localLink } from './destination.js'
import { challengePage, HEAD_START_MS, pageReply, type Setback, setbackPage, WAIT_SECONDS } from './page.js'
import { newStamp, type Seal, type Stamp } from './seal.js'
import { provesWork } from './work.js'

/** Where a challenge is answered. */
export const ANSWER_PATH = '/.robotgate/pass'
const PASS_COOKIE = 'robotgate-pass'
/** Shows that cookies work. It is the same for every challenge, so that tabs do not undo each other. */
const PROBE_COOKIE = 'robotgate-probe'
const TICKET_LIFETIME_MS = 30 * 60_000
/** A ticket from further ahead, after the clock was set back, would be answered "too early" over and over. */
const MAX_SKEW_MS = 10_000
const PASSED = 'challenge:passed'

/** Waiting costs a scraper nothing, so only a few may wait in place of working. */
const WITHOUT_WORK: Budget = {
  key: 'challenge without work',
  limit: { rule: 'challenge.kind', name: 'challenge', rate: { count: 30, periodMs: 60_000 }, burst: 10 },
}

const ticketScope = (host: string, destination: string): string => `ticket ${host} ${destination}`
const passScope = (host: string): string => `pass ${host}`

function comesFrom(destination: string, { request: { headers }, host }: Decision): boolean {
  const { authority = '', rest } = splitTarget(headers.referer ?? ANSWER_PATH)
  if (localLink(rest) !== destination) return false
  // A link from another site, such as a search result, gives that site's `/` as its Referer.
  return destination !== '/' || hostName(authority) === host || headers['sec-fetch-site'] === 'same-origin'
}

/** Sets the challenge, takes its answer and knows the passes that it gave. It stores nothing. */
export class Challenge {
  private readonly passLimit: Limit

  constructor(
    private readonly settings: Config['challenge'],
    private readonly seal: Seal,
    private readonly now: () => number,
    private readonly spend: Spend,
  ) {
    this.passLimit = limitAt('challenge.pass', 'pass', settings.pass)
  }

  /** The budget of the request's pass, if it has a good one. A pass is tied to no address. */
  passOf({ request, host }: Decision): Budget | undefined {
    const token = readCookie(request.headers, PASS_COOKIE)
    const stamp = token && this.seal.open(token, passScope(host))
    if (!stamp || this.ageOf(stamp) >= this.settings.pass.lifetime) return undefined
    return { key: `pass ${stamp.id}`, limit: this.passLimit }
  }

  set(decision: Decision, rule: string): void {
    const { request, host } = decision
    // Nobody will see the page, so no key is made for it.
    if (!decision.enforced || request.partialHeaders) {
      conclude(decision, 'challenge', rule, pageReply('', rule))
      return
    }
    const destination = localLink(request.target)
    const ticket = this.seal.sign(newStamp(this.now()), ticketScope(host, destination))
    // Back from this very page with no pass: something on the way drops the cookie, and would do so for ever.
    this.show(decision, rule, ticket, destination, !comesFrom(destination, decision))
  }

  answer(decision: Decision, { written, path }: Target): void {
    const { request, host } = decision
    const query = new URLSearchParams(written.slice(path.length))
    const destination = localLink(Buffer.from(query.get('to') ?? '', 'base64url').toString('latin1'))
    const ticket = query.get('ticket') ?? ''
    const proof = query.get('proof')
    const stop = (setback: Setback): void => {
      const rule = `challenge:${setback}`
      conclude(decision, 'challenge', rule, pageReply(setbackPage(host, setback, destination), rule))
    }

    const stamp = this.seal.open(ticket, ticketScope(host, destination))
    if (!stamp || this.ageOf(stamp) >= TICKET_LIFETIME_MS || this.ageOf(stamp) < -MAX_SKEW_MS)
      return stop('invalid')
    if (readCookie(request.headers, PROBE_COOKIE) === undefined) return stop('no-cookies')
    const { kind } = this.settings
    if (kind === 'work' && proof !== null) {
      if (!provesWork(ticket, proof)) return stop('invalid')
    } else if (this.ageOf(stamp) < WAIT_SECONDS[kind] * 1000 - 2 * HEAD_START_MS) {
      return this.show(decision, 'challenge:early', ticket, destination, true)
    } else if (kind === 'work' && !request.rehearsal && this.spend([WITHOUT_WORK])) return stop('busy')
    this.grant(decision, stamp, destination)
  }

  private show(decision: Decision, rule: string, ticket: string, destination: string, auto: boolean): void {
    const link = `${ANSWER_PATH}?ticket=${ticket}&to=${Buffer.from(destination).toString('base64url')}`
    const page = challengePage(decision.host, this.settings.kind, link, auto)
    const probe = setCookie(decision.request.headers, PROBE_COOKIE, '1', TICKET_LIFETIME_MS)
    conclude(decision, 'challenge', rule, pageReply(page, rule, { 'Set-Cookie': probe }))
  }

  private grant(decision: Decision, stamp: Stamp, destination: string): void {
    const pass = this.seal.sign(stamp, passScope(decision.host))
    const reply = plainReply(303, Buffer.from('Thank you.\n'), {
      Location: destination,
      'Set-Cookie': setCookie(decision.request.headers, PASS_COOKIE, pass, this.settings.pass.lifetime),
      'X-Robotgate-Rule': PASSED,
    })
    conclude(decision, 'challenge', PASSED, reply)
  }

  private ageOf({ issuedAt }: Stamp): number {
    return this.now() - issuedAt
  }
}
