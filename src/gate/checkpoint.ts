import { subscriberOf } from '../clients/address.js'
import type { Config } from '../config/schema.js'
import type { Budget, Limit, Overdraft } from '../limits/pacer.js'
import type { Target } from '../robots/target.js'
import { type AskOrigin, originAsker } from './challenge/ask-origin.js'
import { ANSWER_PATH, Challenge } from './challenge/challenge.js'
import type { Keyring } from './challenge/keyring.js'
import { Seal } from './challenge/seal.js'
import { SignedIn, type SignedInEnvironment } from './challenge/signed-in.js'
import { conclude, type Decision, type RequestFacts, refuse } from './decision.js'
import { limitFrom } from './pace-plan.js'
import { tooFast } from './replies.js'
import { roleOf } from './role.js'
import { SurgePlan } from './surge-plan.js'

export interface CheckpointEnvironment extends SignedInEnvironment {
  readonly now: () => number
  readonly keyring: Keyring
  readonly askOrigin: AskOrigin | undefined
}

/** What stands between a request and the origin, besides its ordinary pace. */
export interface Hurdle {
  readonly budgets: readonly Budget[]
  /** It is turned away whatever the budgets hold. */
  readonly barred: boolean
  /** The limit whose overdraft a challenge can lift. */
  readonly liftable: Limit | undefined
}

const SUSPECTS = 'suspects'

export const hasChallenge = ({ surge, suspects }: Config): boolean =>
  surge.length > 0 || suspects === 'challenge'

/** A browser with an add-on's name in its User-Agent is classed as a tool, and may still be a person's. */
const mayBePerson = ({ client, request }: Decision): boolean =>
  client.kind === 'browser' ||
  (client.kind === 'tool' && (request.headers['user-agent']?.startsWith('Mozilla/') ?? false))

/** The browser would come back from a challenge with a plain GET. */
const isPlainGet = ({ method, headers }: RequestFacts): boolean =>
  method === 'GET' && !headers['transfer-encoding'] && !Number(headers['content-length'])

/** What one config does about suspects and surges, and the two ways past: a pass, and being signed in. */
export class Checkpoint {
  private readonly surges: SurgePlan
  private readonly suspectLimit: Limit | undefined
  private readonly challenge: Challenge
  private readonly takesAnswers: boolean
  private readonly signedIn: SignedIn | undefined

  constructor(
    private readonly config: Config,
    environment: CheckpointEnvironment,
  ) {
    const { keyring, now, spend, warn } = environment
    const { surge, challenge, limits, mode } = config
    this.surges = new SurgePlan(surge)
    this.suspectLimit = limitFrom('suspect', 'suspect', limits.suspect)
    this.challenge = new Challenge(challenge, new Seal(() => keyring.keyFor(config)), now, spend)
    this.takesAnswers = mode === 'enforce' && hasChallenge(config)
    if (!challenge.signedIn) return
    const askOrigin = environment.askOrigin ?? originAsker(config)
    if (askOrigin) this.signedIn = new SignedIn(challenge.signedIn, askOrigin, environment)
    else warn('challenge.signedIn has no origin to ask, so nobody counts as signed in. Set origin.')
  }

  /** Settles the request if it is the answer to a challenge. */
  takeAnswer(decision: Decision, target: Target): boolean {
    if (!this.takesAnswers || target.path !== ANSWER_PATH) return false
    this.challenge.answer(decision, target)
    return true
  }

  /** Undefined for nearly every request. A budget that spares an asset is left in `decision.ifPage`. */
  hurdleFor(decision: Decision, target: Target): Hurdle | undefined {
    const surge = this.surges.budgetFor(decision, target)
    const measure = decision.suspect ? this.config.suspects : 'label'
    if (!surge && measure === 'label') return undefined

    const role = roleOf(decision.request, target)
    const isPerson = mayBePerson(decision)
    const pass = isPerson && (surge || measure === 'challenge') ? this.challenge.passOf(decision) : undefined
    const counted = pass ?? surge
    const budgets = counted ? [counted] : []
    if (role === 'asset') {
      decision.ifPage = [...(decision.ifPage ?? []), ...budgets]
      return undefined
    }
    const canChallenge = isPerson && !pass && role === 'page' && isPlainGet(decision.request)
    const barred = measure === 'block' || (measure === 'challenge' && canChallenge)
    // A suspect that cannot be shown the challenge is slowed instead.
    if (this.suspectLimit && (measure === 'limit' || (measure === 'challenge' && !pass)))
      budgets.push({ key: `suspect ${subscriberOf(decision.from.address)}`, limit: this.suspectLimit })
    return { budgets, barred, liftable: canChallenge ? surge?.limit : undefined }
  }

  /** Returns a promise only when it has to ask the origin. */
  isSignedIn(decision: Decision): boolean | Promise<boolean> {
    return this.signedIn?.check(decision) ?? false
  }

  /** With no overdraft, the hurdle barred it. */
  turnAway(decision: Decision, hurdle: Hurdle, overdraft: Overdraft | undefined): void {
    if (overdraft) {
      const { limit } = overdraft
      if (limit === hurdle.liftable) this.challenge.set(decision, limit.rule)
      else conclude(decision, 'limit', limit.rule, tooFast(overdraft))
    } else if (this.config.suspects === 'block') refuse(decision, this.config.refusal, SUSPECTS)
    else this.challenge.set(decision, SUSPECTS)
  }
}
