// Tells the health check where the gate listens. It cannot work that out itself: it does not see the
// command line, and the config file may have been edited since the start.
import { readFileSync, writeFileSync } from 'node:fs'

export const DEFAULT_LISTEN = '0.0.0.0:8080'

/** In memory, and writable even when the root is read-only. */
const NOTE = '/dev/shm/robotgate-listen'

export function noteListen(address) {
  try {
    writeFileSync(NOTE, String(address))
  } catch {
    // The gate runs without it, and notedListen falls back.
  }
}

export function notedListen() {
  try {
    return readFileSync(NOTE, 'utf8')
  } catch {
    return process.env.ROBOTGATE_LISTEN || DEFAULT_LISTEN
  }
}
