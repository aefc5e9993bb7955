import type { IncomingHttpHeaders } from 'node:http'
import type { Client } from '../../clients/client.js'
import { readContentSignal, readContentUsage } from './dialects.js'
import type { PageHead } from './page-head.js'
import { type Statement, state, type Wishes } from './statement.js'
import { readReservation } from './tdmrep.js'
import type { Terms } from './terms.js'

const NO_TRAINING: Wishes = { training: false }
const NO_AI: Wishes = { training: false, input: false, search: false }
/** Directives that take a value, and so look like `crawler: directive`. */
const HAS_VALUE = /^(?:max-[\w-]+|unavailable_after|ai-training|ai-grounding)$/

/** Whether a robots directive list holds `directive` for this client. `name:` scopes what follows it. */
export function hasDirective(list: string, directive: string, client: Client): boolean {
  let applies = true
  return list
    .toLowerCase()
    .split(',')
    .some((item) => {
      const colon = item.indexOf(':')
      const scope = item.slice(0, Math.max(0, colon)).trim()
      const rest = item.slice(colon + 1)
      if (scope && !HAS_VALUE.test(scope)) applies = client.tokens.includes(scope)
      return applies && rest.split(/[\s;]+/).includes(directive)
    })
}

/** Every `aiUsagePolicy` in a JSON-LD script, however deep. */
function linkedPolicies(json: string): string[] {
  const found: string[] = []
  try {
    JSON.parse(json, (key, value) => {
      if (key === 'aiUsagePolicy') found.push(...[value].flat().filter((each) => typeof each === 'string'))
      return value
    })
  } catch {}
  return found
}

/** What a response's headers, and the head of its HTML, add to the site's statement and terms. */
export function statePage(
  statement: Statement,
  terms: Terms,
  client: Client,
  headers: IncomingHttpHeaders,
  head: PageHead | undefined,
): void {
  const read = (name: string, value: string, rule: string): void => {
    if (name === 'content-usage') state(statement, readContentUsage(value), rule)
    else if (name === 'content-signal') state(statement, readContentSignal(value), rule)
    else if (name === 'tdm-reservation') {
      if (value.split(',').some(readReservation)) state(statement, NO_TRAINING, rule)
    } else if (name === 'robots' || client.tokens.includes(name)) {
      if (hasDirective(value, 'noai', client)) state(statement, NO_TRAINING, rule)
    } else if (name === 'ai-usage-policy') {
      const policies = value.split(/[,;]/).map((each) =>
        each
          .trim()
          .toLowerCase()
          .replace(/[\s_-]+/g, ' '),
      )
      if (policies.includes('none')) state(statement, NO_AI, rule)
      if (policies.includes('no training')) state(statement, NO_TRAINING, rule)
      if (policies.includes('attribution required')) terms.attribution ??= 'required'
    } else if (name === 'copyright' && value.trim()) terms.copyright ??= value.trim()
  }
  for (const name of ['content-usage', 'content-signal', 'tdm-reservation']) {
    const value = headers[name]
    if (value !== undefined) read(name, String(value), `header:${name}`)
  }
  // A crawler's name scopes only the field that it stands in.
  for (const field of [headers['x-robots-tag'] ?? []].flat()) read('robots', field, 'header:x-robots-tag')
  for (const [name, content] of head?.metas ?? []) read(name, content, `meta:${name}`)
  for (const policy of head?.linkedData.flatMap(linkedPolicies) ?? []) {
    read('ai-usage-policy', policy, 'json-ld:aiUsagePolicy')
  }
}
