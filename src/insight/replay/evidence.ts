// What one crawler did, in a form that can be handed to somebody else.
import type { SitePolicy } from '../../policy/site-policy.js'
import { loggedPath, textsOf } from '../log-record.js'
import { citesLine, isDisallowed } from '../tally/count.js'
import { inert } from '../terminal.js'
import { couldHaveKnown } from './policy-history.js'
import type { Replayed } from './replayer.js'
import type { Reading } from './run.js'

const COLUMNS =
  `record time host method path address userAgent name identity verifiedBy action enforced status bytes
  rule ruleText ruleSince violation policy file sha256 from to missingLines instance requests skipped text`.split(
    /\s+/,
  )

type Row = Record<string, string | number | boolean | null | undefined>

/** Where a spreadsheet may start a cell, whatever its separator, and would find a formula. */
const FORMULA_START = /(^|[;\n])(?=[ "]*[=+\-@])/g
/** A spreadsheet would round it, or read it as a date. */
const LIKE_A_NUMBER = /^[\d.e/-]+$/i
const IPV4 = /^\d+(?:\.\d+){3}$/

function csvCell(value: Row[string], column: string): string {
  if (typeof value !== 'string') return String(value ?? '')
  const lines = column === 'text' ? value.split(/\r\n?|\n/) : [value]
  const text = lines.map(inert).join('\n').replace(FORMULA_START, "$1'")
  const isMistakable =
    LIKE_A_NUMBER.test(text) && /\d/.test(text) && !IPV4.test(text) && !text.startsWith('/')
  return `"${isMistakable ? "'" : ''}${text.replaceAll('"', '""')}"`
}

/** JSON that is safe to print: `JSON.stringify` leaves some control characters as they are. */
export const inertJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(
    /[\x7f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )

function violationIn({ decision, ruleSince, time }: Replayed): string {
  if (!isDisallowed(decision)) return 'no'
  if (ruleSince === undefined) return 'unknown: the log does not record the rules'
  return couldHaveKnown(ruleSince, time) ? 'yes' : 'no: the rule was under 24 hours old'
}

function requestRow(visit: Replayed): Row {
  const { decision, entry, time, status, bytes, ruleSince } = visit
  const { client, identity, verifiedBy, action, rule, policy } = decision
  const { recorded, method, target, userAgent } = entry
  return {
    time: new Date(time).toISOString(),
    host: entry.host,
    method,
    path: recorded ? target : loggedPath(target, client.kind),
    address: decision.from.address.text,
    ...{ userAgent, name: client.name, identity, verifiedBy, action },
    enforced: recorded?.enforced ?? false,
    ...{ status, bytes, rule },
    ruleText: citesLine(rule) ? policy?.quote(rule) : undefined,
    ruleSince: ruleSince === undefined ? undefined : new Date(ruleSince).toISOString(),
    violation: violationIn(visit),
    policy: recorded ? recorded.policy : policy?.hash,
  }
}

/** Writes as it goes, as CSV or JSON, so that a year of requests needs no memory. */
export class Evidence {
  requests = 0
  private readonly policies = new Set<SitePolicy>()

  constructor(
    private readonly name: string,
    private readonly asJson: boolean,
    private readonly write: (text: string) => void,
  ) {}

  add(visit: Replayed): void {
    const { client, policy, identity } = visit.decision
    // What an impostor did is no evidence against the name that it borrowed.
    if (identity === 'impostor' || client.name?.toLowerCase() !== this.name.toLowerCase()) return
    if (policy) this.policies.add(policy)
    const row = requestRow(visit)
    const isFirst = this.requests++ === 0
    if (this.asJson) return this.write(`${isFirst ? '{"requests":[' : ','}\n${inertJson(row)}`)
    if (isFirst) this.write(`${COLUMNS.join(',')}\r\n`)
    this.writeCsv('request', [row])
  }

  /** Call it only if there was a request. */
  finish({ inputs, gaps }: Reading): void {
    const files = [...this.policies].flatMap((policy) =>
      Object.entries(textsOf(policy)).map(([file, text]) => ({ policy: policy.hash, file, text })),
    )
    if (this.asJson) return this.write(`\n],${inertJson({ files, inputs, gaps }, 1).slice(1)}\n`)
    this.writeCsv('file', files)
    this.writeCsv('input', inputs)
    this.writeCsv('gap', gaps)
  }

  private writeCsv(record: string, rows: readonly object[]): void {
    for (const row of rows) {
      const cells: Row = { record, ...row }
      this.write(`${COLUMNS.map((column) => csvCell(cells[column], column)).join(',')}\r\n`)
    }
  }
}
