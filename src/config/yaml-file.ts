import { readFileSync } from 'node:fs'
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml'
import type { KeyPath } from './keys.js'
import { ConfigError } from './problems.js'

export interface Located {
  readonly offset: number
  readonly message: string
}

const CLEARER: Record<string, string> = {
  DUPLICATE_KEY: 'this key appears twice; merge the two',
  MULTIPLE_DOCS: 'a config is one YAML document; remove this "---"',
}
const STAR_HINT = 'a value that starts with * needs quotes, as in "*.pdf"'

/** What pasting leaves behind. The parser trips over these some lines later, and blames something else. */
const HIDDEN_CAUSES: readonly [RegExp, string][] = [
  [/^ *\t[ \t]*[^\s#]/gm, 'indent with spaces, not tabs'],
  [/(?<=^[^#'"\n]*)\u00a0+/gm, 'this is a no-break space, as from a web page. Type an ordinary one'],
  [/^```/gm, 'remove this Markdown fence'],
]

const hiddenCausesIn = (text: string): Located[] =>
  HIDDEN_CAUSES.flatMap(([pattern, message]) =>
    [...text.matchAll(pattern)].map(({ index }) => ({ offset: index, message })),
  )

function readText(path: string): string {
  try {
    return readFileSync(path, 'utf8')
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n')
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    const reason =
      code === 'ENOENT' ? 'there is no such file' : code === 'EISDIR' ? 'it is a folder' : message
    throw new ConfigError([`${path}: cannot be read: ${reason}`])
  }
}

/** A YAML file that can say where each of its keys stands. */
export class YamlFile {
  readonly value: unknown
  /** Mistakes that did not stop the file from being read. */
  readonly mistakes: Located[]
  private readonly lines = new LineCounter()
  private readonly document: Document

  constructor(readonly path: string) {
    const text = readText(path)
    if (text.includes('\0'))
      throw new ConfigError([`${path}: is not UTF-8 text (UTF-16, perhaps). Save it as UTF-8`])
    this.document = parseDocument(text, {
      lineCounter: this.lines,
      prettyErrors: false,
      merge: true,
      logLevel: 'error',
    })
    const errors = this.document.errors.filter(({ code }) => code !== 'BAD_ALIAS')
    const danglingAliases = this.danglingAliases()
    this.mistakes = [
      ...errors.map(({ code, message, pos }) => ({ offset: pos[0], message: CLEARER[code] ?? message })),
      ...danglingAliases,
    ]
    if (danglingAliases.length > 0 || errors.some(({ code }) => code !== 'DUPLICATE_KEY')) {
      const causes = hiddenCausesIn(text)
      throw new ConfigError(this.describe(causes.length > 0 ? causes : this.mistakes))
    }
    this.value = this.document.toJS() ?? {}
  }

  /** Where the value at `path` starts, or its key, or failing that the nearest thing around it. */
  offsetOf(path: KeyPath, ofKey = false): number {
    let node: unknown = this.document.contents
    let offset = isNode(node) ? (node.range?.[0] ?? 0) : 0
    for (const [index, key] of path.entries()) {
      const pair = isMap(node)
        ? node.items.findLast((item) => isScalar(item.key) && String(item.key.value) === key)
        : undefined
      node = isSeq(node) ? node.items[Number(key)] : pair?.value
      const marked = ofKey && index === path.length - 1 ? pair?.key : node
      if (isNode(marked) && marked.range) offset = marked.range[0]
    }
    return offset
  }

  /** `file:line:column: message` for each, in the file's order. */
  describe(mistakes: readonly Located[]): string[] {
    return mistakes
      .toSorted((a, b) => a.offset - b.offset)
      .map(({ offset, message }) => {
        const { line, col } = this.lines.linePos(offset)
        return `${this.path}:${line}:${col}: ${message}`
      })
  }

  private danglingAliases(): Located[] {
    const found: Located[] = []
    visit(this.document, {
      Alias: (_key, alias) => {
        if (!alias.resolve(this.document)) found.push({ offset: alias.range?.[0] ?? 0, message: STAR_HINT })
      },
    })
    return found
  }
}
