import { inert, shortened } from '../insight/terminal.js'

const BAR_WIDTH = 24
const CLEAR_LINE = '\r\x1b[K'

export interface Progress {
  /** `label` may be outside text. */
  update(done: number, total: number, label?: string): void
  /** Call it before printing anything else. */
  clear(): void
}

/** A one-line bar on standard error. Without a terminal it is silent, so pipes and CI logs stay clean. */
export function progressBar(stream: NodeJS.WriteStream = process.stderr): Progress {
  let shown = ''
  const show = (line: string): void => {
    if (stream.isTTY && line !== shown) stream.write(CLEAR_LINE + line)
    shown = line
  }
  return {
    update(done, total, label = '') {
      const share = total > 0 ? Math.min(1, done / total) : 0
      const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░')
      const percent = `${Math.floor(share * 100)}%`.padStart(4)
      // A line that wraps cannot be cleared.
      show(shortened(`${bar} ${percent}  ${inert(label)}`, (stream.columns || 80) - 1))
    },
    clear: () => show(''),
  }
}
