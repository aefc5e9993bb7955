import { aiCrawlersLeftOut, controlTokensAsCrawlers, wantedVisitorsBlocked } from './audience.js'
import type { Located } from './finding.js'
import { allowsCancelDisallows, broadPrefixes, groupsRunTogether, namedGroupsOpenPaths } from './groups.js'
import { checkLines } from './lines.js'
import { filesDisagree, signalsMissNamedCrawlers } from './statements.js'
import type { Subject } from './subject.js'
import { checkTdmRep, checkWholeFiles, isUtf16 } from './whole-files.js'

/**
 * Why a site's files, or lines of them, cannot be read as their author meant. `maxLines` is for each file, and
 * does not count comments and blank lines.
 */
export function* readingFaults({ policy, files, classifier }: Subject, maxLines?: number): Iterable<Located> {
  yield* checkWholeFiles(files)
  yield* checkTdmRep(policy)
  for (const role of ['robots', 'ai', 'aiTxt'] as const) {
    const [file, rules] = [files[role], policy[role]]
    if (rules && file.state === 'found' && !isUtf16(file)) yield* checkLines(rules, classifier, maxLines)
  }
}

/** Every check that needs only the site's policy files. Pure: no clock, no I/O. */
export function* lintFiles(subject: Subject): Iterable<Located> {
  const { robots, ai } = subject.policy
  yield* readingFaults(subject)
  for (const file of [robots, ai]) {
    if (!file) continue
    yield* namedGroupsOpenPaths(file, subject.classifier)
    yield* allowsCancelDisallows(file, file === ai)
    yield* broadPrefixes(file)
  }
  if (robots) yield* groupsRunTogether(robots, subject.classifier)
  yield* signalsMissNamedCrawlers(subject)
  yield* filesDisagree(subject)
  yield* wantedVisitorsBlocked(subject)
  yield* aiCrawlersLeftOut(subject)
  yield* controlTokensAsCrawlers(subject)
}
