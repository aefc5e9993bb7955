import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

export const ROOT = join(import.meta.dirname, '../..')
export const CLI = join(ROOT, 'dist/cli/main.js')
export const ROBOTS_FILE = join(ROOT, 'bench/robots.txt')

/** Holds this run's configs, logs and state, and goes when the run ends. */
export const workspace = mkdtempSync(join(tmpdir(), 'robotgate-bench-'))
process.on('exit', () => rmSync(workspace, { recursive: true, force: true, maxRetries: 3 }))
// Dying of a signal would skip the exit handlers.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1))

/** Returns the file's path. */
export function write(name: string, content: string): string {
  const path = join(workspace, name)
  writeFileSync(path, content)
  return path
}

/** For the programs measured: none of the user's settings, and no writing to their home. */
export const environment = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('ROBOTGATE_'))),
  PATH: `${process.env.PATH}:/usr/sbin`,
  XDG_CONFIG_HOME: workspace,
  XDG_DATA_HOME: workspace,
  XDG_STATE_HOME: workspace,
}
