import type { Grounds } from './refusal.js'
import { unlessAborted } from './waiting.js'

/** One origin's queue, and what that origin has told us. Times are from `performance.now()`. */
export class Lane {
  lastAnswerAt = Number.NEGATIVE_INFINITY
  /** After a 429 or 503. */
  hold: { until: number; rule: string } | undefined
  /** How many of those came in a row. */
  strikes = 0
  /** After a 403. */
  stop: { until: number; grounds: Grounds } | undefined
  private last: Promise<unknown> = Promise.resolve()

  /** Runs `task` once every earlier one has ended. A caller that aborts leaves at once. */
  inTurn<T>(signal: AbortSignal, task: () => Promise<T>): Promise<T> {
    const turn = this.last.then(() => {
      signal.throwIfAborted()
      return task()
    })
    this.last = turn.then(
      () => {},
      () => {},
    )
    return unlessAborted(turn, signal)
  }
}
