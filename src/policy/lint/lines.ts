import type { Classifier } from '../../clients/classify.js'
import type { RobotsRecord } from '../../robots/records.js'
import type { RuleFile } from '../site-policy.js'
import { misspelledDirective, strayCharacter, unknownDirective } from './directives.js'
import type { Located, Remark } from './finding.js'
import { misreadName, misreadPath, secondDirective, unreadableSignal, unreadableValue } from './values.js'

function faultOfValue(record: RobotsRecord, line: string, classifier: Classifier): Remark | undefined {
  const { key } = record
  if (key === 'user-agent') return misreadName(record, classifier)
  if (key === 'content-signal' || key === 'content-usage') return unreadableSignal(record, key)
  return key?.endsWith('allow') ? misreadPath(record, line) : unreadableValue(record)
}

/** The first fault only: it usually explains the rest. */
function faultOf(record: RobotsRecord, line: string, classifier: Classifier): Remark | undefined {
  const text = line.replace(/#.*/s, '')
  const stray = /[^\0-\x7f]/.test(record.name + record.value) ? strayCharacter(record, text) : undefined
  if (stray || !record.key) return stray ?? unknownDirective(record, text)
  return (
    secondDirective(record) ?? misspelledDirective(record, text) ?? faultOfValue(record, line, classifier)
  )
}

/** Terms may stand above the groups, where they cover the whole file. */
const needsGroup = ({ key, value }: RobotsRecord): boolean =>
  value !== '' && /allow$|^crawl-delay|^content-/.test(key ?? '')

/** Lines that cannot be read as their author meant them. */
export function* checkLines(
  { name: file, parsed }: RuleFile,
  classifier: Classifier,
  maxLines?: number,
): Iterable<Located> {
  const firstGroupAt = parsed.groups[0]?.agents[0]?.line ?? Number.POSITIVE_INFINITY
  for (const record of parsed.records.slice(0, maxLines)) {
    const { line } = record
    const fault = faultOf(record, parsed.lineText(line), classifier)
    if (fault) yield { ...fault, file, line }
    if (line < firstGroupAt && needsGroup(record)) {
      const message = 'No readable User-agent line comes before this rule, so it applies to nobody.'
      yield {
        file,
        line,
        code: 'rule-before-user-agent',
        message,
        fix: 'Put it under "User-agent: *", or under a name.',
      }
    }
  }
}
