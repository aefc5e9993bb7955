import { watchFile } from 'node:fs'

const POLL_MS = 250
/** An editor may empty the file before it fills it. */
const SETTLE_MS = 400

/** Polls, since events miss files that are replaced, or mounted into a container. */
export function onSave(file: string, saved: () => void): void {
  let timer: NodeJS.Timeout | undefined
  watchFile(file, { interval: POLL_MS, persistent: false }, () => {
    clearTimeout(timer)
    timer = setTimeout(saved, SETTLE_MS)
  })
}
