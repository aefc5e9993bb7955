import { createHash } from 'node:crypto'
import { basename } from 'node:path'
import { RobotsFile } from '../robots/robots-file.js'
import { AI_PATHS, AI_TXT_PATH, ROBOTS_PATH, TDMREP_PATH } from './paths.js'
import type { FoundFile, SiteFile } from './site-file.js'
import { TdmRep } from './usage/tdmrep.js'

/** The files of a site, and where each is looked for. */
export const FILE_PATHS = {
  robots: [ROBOTS_PATH],
  ai: AI_PATHS,
  aiTxt: [AI_TXT_PATH],
  tdmRep: [TDMREP_PATH],
} as const

export type FileRole = keyof typeof FILE_PATHS

export const FILE_ROLES = Object.keys(FILE_PATHS) as FileRole[]

/** The path of the file that a lone file is taken for: the one with its name, else robots.txt. */
export const standsFor = (location: string): string =>
  Object.values(FILE_PATHS)
    .flat()
    .find((path) => basename(path) === basename(location)) ?? ROBOTS_PATH

export type SiteFiles = Readonly<Record<FileRole, SiteFile>>

/** A parsed file, with the name by which its rules are cited. */
export interface RuleFile {
  readonly name: string
  readonly parsed: RobotsFile
}

const parse = (file: SiteFile): RuleFile | undefined =>
  file.state === 'found' ? { name: file.name, parsed: new RobotsFile(file.bytes) } : undefined

export const foundIn = (files: SiteFiles): FoundFile[] =>
  Object.values(files).filter((file) => file.state === 'found')

/** Identifies the text of a set of files. */
export function hashOf(files: SiteFiles): string {
  const hash = createHash('sha256')
  for (const { name, bytes } of foundIn(files)) hash.update(`${name}\n${bytes.length}\n`).update(bytes)
  return hash.digest('hex').slice(0, 16)
}

/** What one version of a site's files says. Hosts with the same files share one. */
export class SitePolicy {
  readonly robots: RuleFile | undefined
  readonly ai: RuleFile | undefined
  readonly aiTxt: RuleFile | undefined
  readonly tdmRep: { readonly name: string; readonly parsed: TdmRep } | undefined
  /** Bytes of text. */
  readonly size: number

  constructor(
    /** Only the found ones are the same for every host that shares it. */
    readonly files: SiteFiles,
    readonly hash = hashOf(files),
  ) {
    this.robots = parse(files.robots)
    this.ai = parse(files.ai)
    this.aiTxt = parse(files.aiTxt)
    const { tdmRep } = files
    this.tdmRep =
      tdmRep.state === 'found' ? { name: tdmRep.name, parsed: new TdmRep(tdmRep.bytes) } : undefined
    this.size = foundIn(files).reduce((sum, { bytes }) => sum + bytes.length, 0)
  }

  /** The text of the line that a rule such as `robots.txt:12` cites. */
  quote(rule: string): string | undefined {
    const [name, line] = rule.split(':')
    return (
      [this.robots, this.ai, this.aiTxt, this.tdmRep]
        .find((file) => file?.name === name)
        ?.parsed.lineText(Number(line)) || undefined
    )
  }
}
