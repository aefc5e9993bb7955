// The answers as headlines and tables, in no format yet. The terminal, the HTML report and the dashboard all show these.
import { isAi, isCrawler, type Kind } from '../../config/kinds.js'
import type { Action } from '../../gate/decision.js'
import type { Summary, Traffic } from '../tally/summary.js'
import type { DoubtRow, RefusalRow } from '../tally/tally.js'
import { rounded, several, share, size, whole } from './figures.js'

/** Traffic falls into these for charts, since thirteen colours cannot be told apart. */
export const GROUPS = {
  people: 'People',
  search: 'Search engines',
  ai: 'AI',
  crawlers: 'Other crawlers',
  tools: 'Tools and services',
} as const

export type Group = keyof typeof GROUPS

export function groupOf(kind: Kind): Group {
  if (kind === 'browser') return 'people'
  if (kind === 'search') return 'search'
  if (isAi(kind)) return 'ai'
  return isCrawler(kind) ? 'crawlers' : 'tools'
}

export interface Trend {
  readonly values: readonly number[]
  readonly group: Group | undefined
}

export type Cell = string | Trend | { readonly action: Action; readonly text: string }

export interface Column {
  readonly title: string
  /** `code` is text from a request or a file. */
  readonly type: 'name' | 'text' | 'code' | 'figure' | 'trend'
  /** Left out where there is little room. */
  readonly minor: boolean
}

export interface Section {
  readonly id: string
  readonly title: string
  /** The finding, in a sentence. */
  readonly lead: string
  readonly columns: readonly Column[]
  readonly rows: readonly (readonly Cell[])[]
}

export interface Headline {
  readonly label: string
  readonly figure: string
  readonly detail: string
}

type Field<Row> = readonly [title: string, type: Column['type'], cell: (row: Row) => Cell, minor?: 'minor']

export const tableOf = <Row>(
  rows: readonly Row[],
  fields: readonly Field<Row>[],
): Pick<Section, 'columns' | 'rows'> => ({
  columns: fields.map(([title, type, , minor]) => ({ title, type, minor: minor !== undefined })),
  rows: rows.map((row) => fields.map(([, , cell]) => cell(row))),
})

const NOTHING = '–'
const OUTCOMES: Record<Action, string> = {
  allow: 'served',
  deny: 'refused',
  limit: 'slowed',
  challenge: 'challenged',
}

export const outcomeCell = (action: Action): Cell => ({ action, text: OUTCOMES[action] })

const unlessZero = (count: number): string => (count > 0 ? whole(count) : NOTHING)
const multiple = (times: number | null): string =>
  times === null ? NOTHING : `${times < 0.1 ? '<0.1' : rounded(times)}×`

const REQUESTS: Field<{ requests: number }> = ['Requests', 'figure', ({ requests }) => whole(requests)]

const TRAFFIC: readonly Field<Traffic & { kind?: Kind }>[] = [
  REQUESTS,
  ['Bytes', 'figure', ({ bytes }) => size(bytes)],
  ['Refused', 'figure', ({ refused }) => unlessZero(refused)],
  [
    'Over time',
    'trend',
    ({ series, kind }) => ({ values: series.requests, group: kind && groupOf(kind) }),
    'minor',
  ],
]

const REFUSAL: readonly Field<RefusalRow>[] = [
  ['Who', 'name', ({ who }) => who],
  REQUESTS,
  ['Outcome', 'text', ({ action }) => outcomeCell(action), 'minor'],
  ['Rule', 'code', ({ rule, text }) => (text ? `${rule}  ${text}` : rule)],
  ['For example', 'code', ({ example }) => example, 'minor'],
]

const DOUBT: readonly Field<DoubtRow>[] = [
  ['Address', 'name', ({ address }) => address],
  ['Poses as', 'text', ({ claimed }) => claimed ?? 'a browser'],
  REQUESTS,
  ['Why', 'text', ({ reasons }) => reasons],
  ['User-Agent', 'code', ({ userAgent }) => userAgent, 'minor'],
]

/** `hypothetical`: the decisions were replayed or observed, and not enforced. */
export function headlines({ requests, bytes, kinds, saved }: Summary, hypothetical: boolean): Headline[] {
  const part = (label: string, belongs: (group: Group) => boolean): Headline => {
    const rows = kinds.filter(({ kind }) => belongs(groupOf(kind)))
    const sum = (field: 'requests' | 'bytes'): number => rows.reduce((total, row) => total + row[field], 0)
    return {
      label,
      figure: share(sum('requests'), requests),
      detail: `${several(sum('requests'), 'request')}, ${size(sum('bytes'))}`,
    }
  }
  return [
    { label: 'Requests', figure: whole(requests), detail: `${size(bytes)} sent` },
    part('AI', (group) => group === 'ai'),
    part('Search and other crawlers', (group) => group === 'search' || group === 'crawlers'),
    {
      label: hypothetical ? 'Would be turned away' : 'Turned away',
      figure: whole(saved.requests),
      detail: `${share(saved.requests, requests)} of requests${saved.bytes > 0 ? `, saving ${size(saved.bytes)}` : ''}`,
    },
  ]
}

/** It goes before everything else: it is what an owner is afraid of. */
export function collateralSection(
  { collateral: { people, search, rules } }: Summary,
  hypothetical: boolean,
): Section {
  const parts = [
    people > 0 && `${several(people, 'request')} from browsers`,
    search > 0 && `${several(search, 'request')} from search engines`,
  ].filter(Boolean)
  const verb = hypothetical ? 'would be' : people + search > 1 ? 'were' : 'was'
  return {
    id: 'collateral',
    title: 'People and search engines',
    lead: `${parts.join(' and ') || 'No person or search engine'} ${verb} turned away.`,
    ...tableOf(rules, REFUSAL),
  }
}

function crawlersSection({ crawlers }: Summary): Section {
  const polite = crawlers.filter(({ readRobots }) => readRobots === 'first').length
  return {
    id: 'crawlers',
    title: 'Crawlers',
    lead:
      crawlers.length > 0
        ? `${several(crawlers.length, 'crawler')} came. In this period, ${whole(polite)} asked for robots.txt first.`
        : 'No crawler came.',
    ...tableOf(crawlers, [
      ['Crawler', 'name', ({ name }) => name],
      ['Kind', 'text', ({ kind }) => kind, 'minor'],
      ...TRAFFIC.slice(0, 3),
      ['× Googlebot', 'figure', ({ timesGooglebot }) => multiple(timesGooglebot)],
      [
        'robots.txt',
        'text',
        ({ readRobots }) => (readRobots === 'never' ? 'not read' : `read ${readRobots}`),
      ],
      [
        'Verified',
        'figure',
        ({ verified, requests }) => (verified > 0 ? share(verified, requests) : NOTHING),
        'minor',
      ],
      ...TRAFFIC.slice(3),
    ]),
  }
}

function refusalsSection({ refusals, crawlers }: Summary, hypothetical: boolean): Section {
  const askers = crawlers.filter(({ disallowed }) => disallowed > 0)
  const asked = askers.reduce((sum, { disallowed }) => sum + disallowed, 0)
  return {
    id: 'refusals',
    title: hypothetical ? 'Who would be turned away, by rule' : 'Who was turned away, by rule',
    lead:
      asked > 0
        ? `${several(askers.length, 'crawler')} made ${several(asked, 'request')} that the site's files disallow.`
        : "No request was refused by a line of the site's files.",
    ...tableOf(refusals, REFUSAL),
  }
}

const doubtsSection = ({ impostors, suspects }: Summary): Section => ({
  id: 'doubts',
  title: 'Impostors and suspects',
  lead:
    impostors.requests + suspects.requests > 0
      ? `${several(impostors.requests, 'request')} borrowed a crawler's name, and ${whole(suspects.requests)} claimed a browser without behaving like one.`
      : 'None were found.',
  ...tableOf(
    [...impostors.clients, ...suspects.clients].sort((a, b) => b.requests - a.requests),
    DOUBT,
  ),
})

const referralsSection = ({ referrals }: Summary): Section => ({
  id: 'referrals',
  title: 'What AI services give back',
  lead:
    referrals.length > 0
      ? 'Pages that their crawlers took, against visitors that they sent. Apps often hide the referrer.'
      : 'None took a page or sent a visitor.',
  ...tableOf(referrals, [
    ['Service', 'name', ({ operator }) => operator],
    ['Pages taken', 'figure', ({ pages }) => whole(pages)],
    ['Visitors sent', 'figure', ({ visitors }) => whole(visitors)],
    [
      'Pages per visitor',
      'figure',
      ({ pages, visitors }) => (visitors > 0 ? rounded(pages / visitors) : NOTHING),
    ],
  ]),
})

export const sections = (summary: Summary, hypothetical: boolean): Section[] => [
  crawlersSection(summary),
  refusalsSection(summary, hypothetical),
  {
    id: 'kinds',
    title: 'By kind',
    lead: 'Every request, by what its User-Agent says it is.',
    ...tableOf(summary.kinds, [['Kind', 'name', ({ kind }) => kind], ...TRAFFIC]),
  },
  {
    id: 'operators',
    title: 'By operator',
    lead: summary.operators.length > 0 ? "Each company's crawlers together." : 'No known operator came.',
    ...tableOf(summary.operators, [['Operator', 'name', ({ operator }) => operator], ...TRAFFIC]),
  },
  referralsSection(summary),
  doubtsSection(summary),
]
