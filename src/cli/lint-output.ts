import { inert, paint, shortened } from '../insight/terminal.js'
import { MAX_WIDTH, wrapped } from '../insight/wrap.js'
import { type Finding, SEVERITIES, type Severity } from '../policy/lint/finding.js'
import { foundIn, type SitePolicy } from '../policy/site-policy.js'
import { counted, some } from './output.js'

const STYLES = { error: 'red', warning: 'yellow', note: 'dim' } as const

const countOf = (findings: readonly Finding[], severity: Severity): number =>
  findings.filter((finding) => finding.severity === severity).length

const filesRead = (policy: SitePolicy): string[] => foundIn(policy.files).map(({ name }) => name)

export function findingsAsJson(site: string, findings: readonly Finding[], policy: SitePolicy): string {
  const counts = Object.fromEntries(SEVERITIES.map((severity) => [severity, countOf(findings, severity)]))
  return JSON.stringify({ site, files: filesRead(policy), findings, counts }, null, 2)
}

function findingAsText(
  { file, line, alsoAt, code, severity, message, fix }: Finding,
  policy: SitePolicy,
): string {
  const place = line > 0 ? `${file}:${line}` : file
  const source = line > 0 && policy.quote(place)
  const others = `Also ${alsoAt.length > 1 ? 'lines' : 'line'} ${some(alsoAt.map(String), 8)}`
  return [
    `${paint('bold', inert(place))}  ${paint(STYLES[severity], severity)}  ${paint('dim', code)}`,
    source && `  ${paint('dim', '│')} ${shortened(inert(source), MAX_WIDTH - 4)}`,
    wrapped(`  ${inert(message)}`),
    wrapped(`  ${paint('green', 'Fix:')} ${inert(fix)}`),
    alsoAt.length > 0 && `  ${paint('dim', others)}`,
  ]
    .filter(Boolean)
    .join('\n')
}

export function findingsAsText(findings: readonly Finding[], policy: SitePolicy): string {
  if (findings.length === 0) {
    const files = filesRead(policy)
    return paint('green', `No findings${files.length > 0 ? ` in ${files.join(', ')}` : ''}.`)
  }
  const totals = SEVERITIES.filter((severity) => countOf(findings, severity) > 0).map((severity) =>
    paint(STYLES[severity], counted(countOf(findings, severity), severity)),
  )
  return [...findings.map((finding) => findingAsText(finding, policy)), totals.join(', ')].join('\n\n')
}
