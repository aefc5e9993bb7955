import type { RobotsRecord } from './records.js'

/** A run of User-agent lines and the records under it. */
export interface Group {
  readonly agents: RobotsRecord[]
  readonly records: RobotsRecord[]
}

/** How a parser divides a file into groups and reads the names over them. */
export interface Reading {
  endsRun(record: RobotsRecord): boolean
  token(name: string): string
}

const EVERYONE = /^\*(?:\s|$)/

/** As the file's author meant it: `MJ12bot` keeps its digits, and a Crawl-delay completes a group. */
export const AS_MEANT: Reading = {
  endsRun: ({ key, name }) => (key ? key !== 'sitemap' && key !== 'license' : /^ai-/i.test(name)),
  token(name) {
    if (EVERYONE.test(name)) return '*'
    const end = name.search(/[/(;,*\t]/)
    return (end === -1 ? name : name.slice(0, end)).trim().toLowerCase()
  },
}

/** As Google's parser reads it: names stop at the first digit, dot or space, and only rules end a run. */
export const AS_GOOGLE: Reading = {
  endsRun: ({ key }) => key === 'allow' || key === 'disallow',
  token: (name) => (EVERYONE.test(name) ? '*' : name.replace(/[^a-z_-].*/is, '').toLowerCase()),
}

export function readGroups(records: readonly RobotsRecord[], reading: Reading): Group[] {
  const groups: Group[] = []
  let inRun = false
  for (const record of records) {
    if (record.key === 'user-agent') {
      if (!inRun) groups.push({ agents: [], records: [] })
      groups.at(-1)?.agents.push(record)
      inRun = true
    } else {
      groups.at(-1)?.records.push(record)
      if (reading.endsRun(record)) inRun = false
    }
  }
  return groups
}
