import { USES, type Use } from '../../config/preset.js'
import { canonicalPattern } from '../../robots/encoding.js'
import { PatternTree } from '../../robots/pattern-tree.js'
import type { RobotsRecord } from '../../robots/records.js'
import type { Section } from '../../robots/section.js'
import { readContentSignal, readContentUsage } from './dialects.js'
import { type Statement, state, type Wishes } from './statement.js'

export interface SignalLine {
  readonly pattern: string
  readonly wishes: Wishes
  readonly line: number
}

/** A Content-Signal or Content-Usage line. A value that starts with `/` has a path, up to the first space. */
export function readSignalLine({ key, value, line }: RobotsRecord): SignalLine {
  const [, path = '', rest = ''] = /^(\/[^ \t]*)?[ \t]*(.*)$/s.exec(value) ?? []
  const read = key === 'content-signal' ? readContentSignal : readContentUsage
  return { pattern: canonicalPattern(path), wishes: read(rest), line }
}

/** The longest path decides. Among equals no beats yes, which beats silence. */
function treeFor(use: Use, lines: readonly SignalLine[]): { use: Use; tree: PatternTree<SignalLine> } {
  const rank = ({ pattern, wishes }: SignalLine): number =>
    Math.max(1, pattern.length) * 3 + [undefined, true, false].indexOf(wishes[use])
  const outranks = (a: SignalLine, b: SignalLine): boolean => (rank(a) - rank(b) || b.line - a.line) > 0
  return { use, tree: new PatternTree(lines, outranks) }
}

const compiled = new WeakMap<Section, ReturnType<typeof treeFor>[]>()

function compile(section: Section): ReturnType<typeof treeFor>[] {
  const signals = section.records('content-signal').map(readSignalLine)
  const usages = section.records('content-usage').map(readSignalLine)
  return USES.flatMap((use) => {
    // A Content-Signal leaves the keys it omits to shorter paths; a Content-Usage replaces them whole.
    const dialects = [signals.filter(({ wishes }) => use in wishes), usages]
    return dialects.filter((lines) => lines.length > 0).map((lines) => treeFor(use, lines))
  })
}

/** Adds what a group's Content-Signal and Content-Usage lines say of a path. */
export function stateSignals(statement: Statement, fileName: string, section: Section, path: string): void {
  let trees = compiled.get(section)
  if (!trees) {
    trees = compile(section)
    compiled.set(section, trees)
  }
  for (const { use, tree } of trees) {
    const found = tree.match(path)
    if (found) state(statement, { [use]: found.wishes[use] }, `${fileName}:${found.line}`)
  }
}
