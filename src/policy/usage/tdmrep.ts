import { canonicalPattern, toBytes } from '../../robots/encoding.js'
import { PatternTree } from '../../robots/pattern-tree.js'

export interface TdmEntry {
  readonly pattern: string
  /** Undefined for any value but 0 and 1. */
  readonly reserved: boolean | undefined
  readonly order: number
  /** The line of its `location`. */
  readonly line: number
}

export function readReservation(value: unknown): boolean | undefined {
  const text = String(value).trim()
  return text === '1' || text === '0' ? text === '1' : undefined
}

/** `/.well-known/tdmrep.json`, in which the first matching entry wins. */
export class TdmRep {
  /** Why the file says nothing, if it is not a list of entries. */
  readonly problem: string | undefined
  readonly entries: readonly TdmEntry[] = []
  private readonly lines: readonly string[]
  private readonly tree: PatternTree<TdmEntry>

  constructor(bytes: Uint8Array) {
    const text = new TextDecoder().decode(bytes)
    this.lines = text.split(/\r\n?|\n/)
    try {
      this.entries = this.read(JSON.parse(text))
    } catch (error) {
      this.problem = (error as Error).message
    }
    this.tree = new PatternTree(this.entries, (a, b) => a.order < b.order)
  }

  match(path: string): TdmEntry | undefined {
    return this.tree.match(path)
  }

  lineText(line: number): string {
    return this.lines[line - 1]?.trim().slice(0, 200) ?? ''
  }

  private read(json: unknown): TdmEntry[] {
    if (!Array.isArray(json)) throw new TypeError('it must be a JSON array of entries')
    const locationLines = this.lines.flatMap(
      (text, index) => text.match(/"location"\s*:/g)?.map(() => index + 1) ?? [],
    )
    return json
      .filter((entry) => entry?.location !== undefined)
      .map((entry, order) => ({
        pattern: canonicalPattern(toBytes(String(entry.location))),
        reserved: readReservation(entry['tdm-reservation']),
        order,
        line: locationLines[order] ?? 1,
      }))
  }
}
