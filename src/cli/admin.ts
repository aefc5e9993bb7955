// The admin listener's part in the service. It is loaded only when `admin.listen` is set.
import type { AdminSettings } from '../config/admin.js'
import { ConfigError } from '../config/problems.js'
import type { Gate } from '../gate/gate.js'
import { awaitIdentity, type Question, rehearse } from '../gate/rehearse.js'
import { type LiveEnvironment, LiveState } from '../insight/live/live-state.js'
import type { Explanation } from '../insight/views/dashboard.js'
import { splitTarget } from '../robots/target.js'
import { isLoopback, NEEDS_TOKEN } from '../server/admin/access.js'
import { AdminListener, type AdminSource } from '../server/admin/listener.js'
import { explanationOf } from './explain.js'
import { warn } from './output.js'

export interface LocalGates extends LiveEnvironment {
  gateFor(host: string | undefined): Gate
}

/** The gates of this process, as the admin listener sees them. */
export class LocalSource {
  readonly live: LiveState

  constructor(private readonly local: LocalGates) {
    this.live = new LiveState(local)
  }

  /** A target that is a whole URL chooses the site. */
  async explain(question: Question): Promise<Explanation> {
    const { authority } = splitTarget(question.target)
    const gate = this.local.gateFor(authority)
    if (question.address !== undefined) await awaitIdentity(gate, question)
    return explanationOf(await rehearse(gate, question))
  }
}

/** Resolves to its URL. It stays up until the process exits, so that /readyz can report a shutdown. */
export async function serveAdmin(
  source: AdminSource,
  settings: () => AdminSettings,
): Promise<string | undefined> {
  const { listen, token } = settings()
  if (!listen) return undefined
  if (token === undefined && !isLoopback(listen.host)) warn(`admin.listen: ${NEEDS_TOKEN}`)
  return new AdminListener(source, settings).listen(listen).catch((error: NodeJS.ErrnoException) => {
    const reason =
      error.code === 'EADDRINUSE' ? 'that port is in use. Choose another with --admin' : error.message
    throw new ConfigError([`The admin listener cannot listen on ${listen.host}:${listen.port}: ${reason}.`])
  })
}
