// What a process has used, with its threads and its workers, from /proc.
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'

const TICKS_PER_SECOND = Number(execFileSync('getconf', ['CLK_TCK'], { encoding: 'utf8' }))

const read = (pid: number, file: string): string => readFileSync(`/proc/${pid}/${file}`, 'utf8')

function family(pid: number): number[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (thread) => read(pid, `task/${thread}/children`).match(/\d+/g) ?? [],
  )
  return [pid, ...children.map(Number).flatMap(family)]
}

const total = (pid: number, of: (member: number) => number): number =>
  family(pid).reduce((sum, member) => sum + of(member), 0)

/** User and system time. */
export const cpuSeconds = (pid: number): number =>
  total(pid, (member) => {
    // The fields after the program's name, which may itself hold spaces.
    const fields = read(member, 'stat')
      .replace(/^.*\) /s, '')
      .split(' ')
    return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND
  })

export const peakMebibytes = (pid: number): number =>
  total(pid, (member) => Number(/VmHWM:\s*(\d+)/.exec(read(member, 'status'))?.[1]) / 1024)
