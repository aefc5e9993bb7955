import { unwatchFile, watchFile } from 'node:fs'

const POLL_MS = 250
/** An editor may empty a file before it fills it, and a certificate is renewed just before its key. */
const SETTLE_MS = 400

/** Polls, since events miss files that are replaced, or mounted into a container. */
export class FileWatcher {
  private files: readonly string[] = []
  private timer: NodeJS.Timeout | undefined

  constructor(private readonly saved: () => void) {}

  watch(files: readonly string[]): void {
    for (const file of this.files) if (!files.includes(file)) unwatchFile(file, this.changed)
    for (const file of new Set(files)) {
      if (!this.files.includes(file)) watchFile(file, { interval: POLL_MS, persistent: false }, this.changed)
    }
    this.files = files
  }

  private readonly changed = (): void => {
    clearTimeout(this.timer)
    this.timer = setTimeout(this.saved, SETTLE_MS)
  }
}
