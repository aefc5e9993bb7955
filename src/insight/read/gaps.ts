/** Past this many, a run is forgotten, and shows as missing. */
const MAX_RUNS = 100_000

/** Lines of one process with consecutive numbers. */
interface Run {
  readonly instance: string
  readonly first: number
  readonly from: number
  last: number
  to: number
}

export interface Gap {
  /** Null when it reaches back before the first line. */
  readonly from: string | null
  readonly to: string
  /** Null where no process wrote any, as over a restart. */
  readonly missingLines: number | null
  readonly instance: string
}

const gapBefore = ({ instance, from }: Run, since: number | undefined, missingLines: number | null): Gap => ({
  from: since === undefined ? null : new Date(since).toISOString(),
  to: new Date(from).toISOString(),
  missingLines,
  instance,
})

/** Finds what is missing from the gate's log by the lines' numbers, whatever the order of the files. */
export class Gaps {
  private readonly runs: Run[] = []
  /** By instance and the number that would continue it. */
  private readonly open = new Map<string, Run>()

  add(instance: string, seq: number, time: number): void {
    let run = this.open.get(`${instance} ${seq}`)
    if (!run) {
      if (this.runs.length >= MAX_RUNS) return
      run = { instance, first: seq, from: time, last: seq, to: time }
      this.runs.push(run)
    }
    run.last = seq
    run.to = time
    this.open.delete(`${instance} ${seq}`)
    this.open.set(`${instance} ${seq + 1}`, run)
  }

  list(): Gap[] {
    const gaps: Gap[] = []
    const furthest = new Map<string, Run>()
    let coveredTo: number | undefined
    for (const run of this.runs.toSorted((a, b) => a.from - b.from || a.first - b.first)) {
      const before = furthest.get(run.instance)
      const missing = run.first - (before?.last ?? 0) - 1
      if (missing > 0) gaps.push(gapBefore(run, before?.to, missing))
      else if (!before && coveredTo !== undefined && coveredTo < run.from)
        gaps.push(gapBefore(run, coveredTo, null))
      if (run.last > (before?.last ?? 0)) furthest.set(run.instance, run)
      coveredTo = Math.max(coveredTo ?? 0, run.to)
    }
    return gaps
  }
}
