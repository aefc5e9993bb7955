export const SEVERITIES = ['error', 'warning', 'note'] as const
export type Severity = (typeof SEVERITIES)[number]

/** Every code, with its usual severity. A code is never renamed or reused. */
export const CODES = {
  'wrong-status': 'error',
  'wrong-type': 'warning',
  'wrong-encoding': 'error',
  'too-large': 'warning',
  'no-robots-txt': 'note',
  'empty-file': 'note',
  'lookalike-character': 'error',
  'unknown-directive': 'warning',
  'misspelled-directive': 'warning',
  'rule-before-user-agent': 'error',
  'several-on-one-line': 'error',
  'misread-name': 'warning',
  'full-url-as-path': 'error',
  'missing-slash': 'warning',
  'fragment-in-path': 'warning',
  'unencoded-path': 'warning',
  'unreadable-value': 'warning',
  'unreadable-signal': 'warning',
  'unreadable-tdmrep': 'error',
  'request-rate': 'warning',
  'named-group-opens-paths': 'warning',
  'groups-run-together': 'warning',
  'allow-cancels-disallow': 'warning',
  'broad-prefix': 'note',
  'signal-misses-named-crawlers': 'warning',
  'control-token-as-crawler': 'warning',
  'search-engines-blocked': 'warning',
  'link-previews-blocked': 'warning',
  'ai-crawlers-left-out': 'note',
  'files-disagree': 'warning',
  'llms-txt-as-permission': 'warning',
  'cannot-publish': 'warning',
  'sitemap-unreadable': 'warning',
  'sitemap-url-disallowed': 'warning',
  'social-image-disallowed': 'warning',
  'redirects-to-login': 'warning',
  'noindex-disallowed': 'note',
  'public-file-differs': 'warning',
  'cdn-serves-refused': 'warning',
  'not-enforced': 'warning',
  'not-checked': 'note',
} as const satisfies Record<string, Severity>

export type Code = keyof typeof CODES

/** What a check says. Its texts may quote the site. */
export interface Remark {
  readonly code: Code
  /** Default: the code's. */
  readonly severity?: Severity | undefined
  /** What is wrong, and why it matters. */
  readonly message: string
  readonly fix: string
  /** Remarks of one code and severity in one file are folded into the first, unless this differs. */
  readonly topic?: string
}

export interface Located extends Remark {
  readonly file: string
  /** From 1. It is 0 for the file as a whole. */
  readonly line: number
}

export interface Finding extends Omit<Located, 'topic'> {
  readonly severity: Severity
  /** The other lines with the same fault. */
  readonly alsoAt: readonly number[]
}

/** A page of prose in a file's place must not become a finding a line. */
const MAX_TOPICS = 5

/** Repeats folded, and the gravest first. */
export function fold(remarks: Iterable<Located>): Finding[] {
  const byKind = new Map<string, Map<string, { first: Finding; lines: Set<number> }>>()
  for (const { file, line, code, severity = CODES[code], message, fix, topic = '' } of remarks) {
    const kind = `${file} ${code} ${severity}`
    const topics = byKind.get(kind) ?? new Map()
    byKind.set(kind, topics)
    const same = topics.get(topic) ?? (topics.size >= MAX_TOPICS ? [...topics.values()].at(-1) : undefined)
    if (!same) topics.set(topic, { first: { file, line, code, severity, message, fix }, lines: new Set() })
    else if (line !== same.first.line) same.lines.add(line)
  }
  const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity)
  return [...byKind.values()]
    .flatMap((topics) => [...topics.values()])
    .map(({ first, lines }) => ({ ...first, alsoAt: [...lines].sort((a, b) => a - b) }))
    .sort((a, b) => rank(a) - rank(b) || b.file.localeCompare(a.file) || a.line - b.line)
}
