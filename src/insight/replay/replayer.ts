import type { Classifier } from '../../clients/classify.js'
import type { Config } from '../../config/schema.js'
import type { Decision } from '../../gate/decision.js'
import { siteConfigs, siteFor } from '../../gate/site-map.js'
import type { SitePolicy } from '../../policy/site-policy.js'
import { isBot } from '../log-record.js'
import type { Entry, Line } from '../read/entry.js'
import type { Recorded } from '../read/own-lines.js'
import { isDisallowed, type Visit } from '../tally/count.js'
import { Folding } from './folding.js'
import { PolicyHistory } from './policy-history.js'
import { recordedStands, type Trial } from './recorded.js'
import { ReplayGate } from './replay-gate.js'

export interface ReplaySettings {
  readonly config: Config
  /** The files to judge by. Default: those that the log records, else none. */
  readonly policy?: SitePolicy | undefined
  /** Which of the config's sites a line with no host is for. */
  readonly host?: string | undefined
  /** `config` is the owner's, and not just the defaults. */
  readonly configured: boolean
  /** Every verdict in the gate's own log stands. */
  readonly asRecorded?: boolean
}

export interface Replayed extends Visit {
  readonly entry: Entry
  /** For a disallowed request in the gate's own log: since when the files have refused it. */
  readonly ruleSince: number | undefined
}

/** Puts logged requests to a real gate, on the log's clock. */
export class Replayer {
  readonly history = new PolicyHistory()
  /** Lines by what could be said of them. */
  readonly lines = { own: 0, changed: 0, withoutPolicy: 0, late: 0, folded: 0, shared: 0 }
  private now = 0
  private readonly folding = new Folding()
  private anyUnenforced = false
  /** By the names of the config's sites. */
  private readonly gates = new Map<string, ReplayGate>()
  /** For lines that name none of them. */
  private fallback!: ReplayGate
  private readonly trial: Trial

  private constructor(private readonly settings: ReplaySettings) {
    this.trial = { files: settings.policy !== undefined, config: settings.configured }
  }

  static async open(settings: ReplaySettings): Promise<Replayer> {
    const replayer = new Replayer(settings)
    const { gates } = replayer
    const open = (config: Config) => ReplayGate.open(config, () => replayer.now)
    for (const [name, config] of siteConfigs(settings.config)) gates.set(name, await open(config))
    replayer.fallback = siteFor(gates, settings.host) ?? (await open(settings.config))
    return replayer
  }

  get classifier(): Classifier {
    return this.fallback.classifier
  }

  /** Whether the decisions say what would have happened, and not only what did. */
  get hypothetical(): boolean {
    return this.anyUnenforced || this.lines.changed > 0
  }

  /** `lines` are in order of time. */
  replay(lines: readonly Line[], onVisit: (visit: Replayed) => void): void {
    const folds = this.folding.find(lines)
    let at = 0
    for (const line of lines) {
      const folded = folds[at++] === 1
      const entry = 'read' in line ? line.read() : line
      if (!entry) continue
      const { time, status, bytes, recorded } = entry
      const late = time < this.now
      if (folded) this.lines.folded++
      else if (late) this.lines.late++
      if (!late) this.now = time
      const decision = this.decide(entry, folded || late)
      if (decision.from.hiddenBy) this.lines.shared++
      const ruleSince = recorded && this.reconcile(decision, recorded, time)
      if (!recorded?.enforced) this.anyUnenforced = true
      const served = !recorded?.enforced || recorded.action === 'allow'
      onVisit({ decision, time, status, bytes, served, entry, ruleSince })
    }
  }

  private decide(entry: Entry, untimed: boolean): Decision {
    const { recorded, host } = entry
    const tried = recorded && this.settings.asRecorded ? undefined : this.settings.policy
    const gate = (host && siteFor(this.gates, host)) || this.fallback
    return gate.decide(entry, tried ?? this.history.policy(recorded?.policy), untimed)
  }

  private reconcile(decision: Decision, recorded: Recorded, time: number): number | undefined {
    const { lines, history, trial } = this
    lines.own++
    const withoutPolicy = !trial.files && !history.policy(recorded.policy)
    if (withoutPolicy && recorded.policy) lines.withoutPolicy++
    const isUnknowable = withoutPolicy && !(trial.config && decision.action === 'deny')
    if (this.settings.asRecorded || isUnknowable || recordedStands(recorded, decision, trial)) {
      decision.action = recorded.action
      decision.rule = recorded.rule
    }
    if (decision.action !== recorded.action) lines.changed++
    decision.suspect = recorded.suspect ?? false
    decision.reasons = recorded.reasons
    if (recorded.policy && isBot(recorded.kind)) history.used(decision.host, recorded.policy, time)
    return isDisallowed(decision) ? history.refusedSince(decision, time) : undefined
  }
}
