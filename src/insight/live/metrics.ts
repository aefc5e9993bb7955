// Prometheus's text format.
import { KINDS } from '../../config/kinds.js'
import { VERSION } from '../../version.js'
import type { Outcomes } from '../tally/tally.js'
import type { Snapshot } from './snapshot.js'

export const METRICS_TYPE = 'text/plain; version=0.0.4; charset=utf-8'

const ACTIONS = ['allow', 'deny', 'limit', 'challenge'] as const

type Sample = readonly [labels: Record<string, string>, value: number]

const quoted = (value: string): string => `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`

function family(name: string, help: string, samples: readonly Sample[]): string {
  const lines = samples.map(([labels, value]) => {
    const pairs = Object.entries(labels).map(([label, text]) => `${label}=${quoted(text)}`)
    return `robotgate_${name}${pairs.length > 0 ? `{${pairs.join(',')}}` : ''} ${value}\n`
  })
  const type = name.endsWith('_total') ? 'counter' : 'gauge'
  return `# HELP robotgate_${name} ${help}\n# TYPE robotgate_${name} ${type}\n${lines.join('')}`
}

type Labelled = readonly (readonly [string, Outcomes | undefined])[]

const requestsBy = (label: string, rows: Labelled): Sample[] =>
  rows.flatMap(([key, outcomes]) =>
    ACTIONS.map((action): Sample => [{ [label]: key, action }, outcomes?.[action] ?? 0]),
  )

const bytesBy = (label: string, rows: Labelled): Sample[] =>
  rows.map(([key, outcomes]) => [{ [label]: key }, outcomes?.bytes ?? 0])

export function metricsText({ counters, lists, observing, startedAt, time }: Snapshot): string {
  // From zero, so that the first refusal of a kind shows as an increase.
  const kinds: Labelled = KINDS.map((kind) => [kind, counters.kinds.get(kind)])
  const crawlers = [...counters.crawlers]
  const perList = (value: (list: Snapshot['lists'][number]) => number | undefined): Sample[] =>
    lists.flatMap((list): Sample[] => {
      const figure = value(list)
      return figure === undefined ? [] : [[{ list: list.name, source: list.source }, figure]]
    })
  return [
    family('info', 'The version and the mode.', [
      [{ version: VERSION, mode: observing ? 'observe' : 'enforce' }, 1],
    ]),
    family('start_time_seconds', 'When the gate started.', [[{}, startedAt / 1000]]),
    family('requests_total', 'Requests by kind of client and decision.', requestsBy('kind', kinds)),
    family('response_bytes_total', 'Body bytes sent, by kind of client.', bytesBy('kind', kinds)),
    family(
      'crawler_requests_total',
      'Requests by catalogued crawler and decision.',
      requestsBy('crawler', crawlers),
    ),
    family(
      'crawler_response_bytes_total',
      'Body bytes sent, by catalogued crawler.',
      bytesBy('crawler', crawlers),
    ),
    family(
      'identities_total',
      'Requests in the name of a catalogued client, by identity.',
      Object.entries(counters.identities).map(([identity, count]) => [{ identity }, count]),
    ),
    family('suspect_requests_total', 'Requests from suspects.', [[{}, counters.suspects]]),
    family(
      'responses_total',
      'Responses by class of status.',
      [...counters.statuses].map(([digit, count]) => [{ status: `${digit}xx` }, count]),
    ),
    family('log_dropped_lines_total', 'Lines that could not be written to the log.', [
      [{}, counters.logDropped],
    ]),
    family(
      'list_age_seconds',
      'The age of each list that has a copy.',
      perList(({ fetchedAt }) => fetchedAt && (time - fetchedAt) / 1000),
    ),
    family(
      'list_entries',
      'The entries in each list.',
      perList(({ entries }) => entries),
    ),
    family(
      'list_fresh',
      '1 while a list is fresh.',
      perList(({ fresh }) => Number(fresh)),
    ),
  ].join('')
}
