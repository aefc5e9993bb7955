import type { ClientAddress } from '../clients/client-address.js'
import type { Site } from '../policy/site.js'
import type { MissingFile } from '../policy/site-file.js'
import { inert } from './terminal.js'

const QUIET_MS = 60_000

type Print = (message: string) => void

/** What a running gate tells its owner. */
export function notices(warn: Print, say: Print) {
  const warnedAt = new Map<string, number>()
  const sharedNoted = new Set<unknown>()

  /** At most one warning a minute on each subject, however many requests run into it. */
  function warnSparingly(subject: string, message: string): void {
    const now = performance.now()
    if (now - (warnedAt.get(subject) ?? -QUIET_MS) < QUIET_MS) return
    warnedAt.set(subject, now)
    warn(inert(message))
  }

  function noteFailures({ host, files }: Site, keptDespite: readonly MissingFile[]): void {
    const place = host && ` of ${host}`
    for (const { name, reason } of keptDespite) {
      warnSparingly(name, `${name}${place} cannot be read (${reason}). The last good copy stays in force.`)
    }
    const { robots } = files
    if (robots.state === 'failed') {
      warnSparingly(
        robots.name,
        `robots.txt${place} cannot be read (${robots.reason}), and there is no copy to enforce.`,
      )
    }
  }

  function noteSharedAddress({ address, hiddenBy }: ClientAddress): void {
    if (sharedNoted.has(hiddenBy)) return
    sharedNoted.add(hiddenBy)
    say(
      `Note: ${address.text} is a ${hiddenBy} address and may stand for many visitors, so only crawlers are paced there.\n` +
        `      If it is your proxy or CDN, add ${hiddenBy} to trustProxy (--trust-proxy ${hiddenBy}).`,
    )
  }

  return { warnSparingly, noteFailures, noteSharedAddress }
}
