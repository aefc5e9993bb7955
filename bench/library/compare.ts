import { figure, median, pairedRatio, printTable } from '../support/report.js'

const SAMPLE_MS = 100

/** Microseconds a call, over whole passes through the inputs. */
function sample<T>(inputs: readonly T[], call: (input: T) => unknown): number {
  // Results are kept, so that the compiler cannot drop the calls.
  const results: unknown[] = new Array(inputs.length)
  const began = performance.now()
  let calls = 0
  while (performance.now() - began < SAMPLE_MS) {
    for (let index = 0; index < inputs.length; index++) results[index] = call(inputs[index] as T)
    calls += inputs.length
  }
  return ((performance.now() - began) * 1000) / calls
}

export interface Pair<T> {
  readonly inputs: readonly T[]
  readonly ours: (input: T) => unknown
  readonly theirs: (input: T) => unknown
}

/** Times both in turn on the same inputs, and gives a row for `printComparison`. */
export function compare<T>(name: string, rounds: number, { inputs, ours, theirs }: Pair<T>): string[] {
  const round = () => ({ ours: sample(inputs, ours), theirs: sample(inputs, theirs) })
  const [_warmUp, ...samples] = Array.from({ length: rounds + 1 }, round)
  const ourTimes = samples.map((each) => each.ours)
  const theirTimes = samples.map((each) => each.theirs)
  return [name, figure(median(ourTimes)), figure(median(theirTimes)), pairedRatio(theirTimes, ourTimes)]
}

export const printComparison = (title: string, peer: string, rows: string[][]): void =>
  printTable(title, ['Input', 'robotgate µs', `${peer} µs`, "robotgate's speed"], rows)
