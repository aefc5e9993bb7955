import { ConfigError } from '../../config/problems.js'
import { type Gap, Gaps } from '../read/gaps.js'
import { inOrder } from '../read/in-order.js'
import { describeSkipped, LogFile, type SkippedLine } from '../read/log-file.js'
import type { OwnLogObserver } from '../read/own-log.js'
import type { Replayed, Replayer } from './replayer.js'

export interface RunObserver {
  visit(visit: Replayed): void
  /** Between batches. Reading waits for it. */
  progress?(bytesRead: number, requests: number): Promise<void> | void
  /** Whether the inputs' hashes are wanted. */
  readonly hashes?: boolean
}

export interface Input {
  readonly file: string
  readonly bytes: number
  readonly requests: number
  readonly skipped: number
  readonly sha256: string | undefined
}

/** What there is to say of the logs themselves. */
export interface Reading {
  readonly skipped: number
  readonly firstSkipped: SkippedLine | undefined
  readonly inputs: readonly Input[]
  readonly gaps: readonly Gap[]
}

/** Replays every request in these files, in order of time. */
export async function replayLogs(
  paths: readonly string[],
  replayer: Replayer,
  observer: RunObserver,
): Promise<Reading> {
  const gaps = new Gaps()
  const ownLog: OwnLogObserver = {
    numbered: (instance, seq, time) => gaps.add(instance, seq, time),
    policy: (record) => replayer.history.add(record),
  }
  const files = paths.map((path) => new LogFile(path, ownLog, observer.hashes ?? false))
  const total = (field: 'bytesRead' | 'requests' | 'skipped'): number =>
    files.reduce((sum, file) => sum + file[field], 0)
  for await (const entries of inOrder(files.map((file) => file.batches()))) {
    replayer.replay(entries, observer.visit)
    await observer.progress?.(total('bytesRead'), total('requests'))
  }
  const firstSkipped = files.find((file) => file.firstSkipped)?.firstSkipped
  if (firstSkipped && total('requests') === 0) {
    throw new ConfigError([
      `No line could be read. The first is ${describeSkipped(firstSkipped)}`,
      "The formats are robotgate's own, nginx and Apache combined, and Caddy and Traefik JSON, plain or gzipped.",
    ])
  }
  const inputs = files.map(({ name, bytesRead, requests, skipped, sha256 }) => ({
    file: name,
    bytes: bytesRead,
    requests,
    skipped,
    sha256,
  }))
  return { skipped: total('skipped'), firstSkipped, inputs, gaps: gaps.list() }
}
