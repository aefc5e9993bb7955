// The report's views, live, with what only a running gate knows.
import type { Action } from '../../gate/decision.js'
import type { PolicyText, Snapshot } from '../live/snapshot.js'
import { summarise } from '../tally/summary.js'
import type { PolicyHits } from '../tally/tally.js'
import { shortened } from '../terminal.js'
import { clockOf, lengthOfTime, minuteOf, whole } from './figures.js'
import { type Content, type Html, html } from './html.js'
import { card, cellContent, page, sectionCard, summaryViews } from './page.js'
import { outcomeCell, type Section, tableOf } from './sections.js'

const FIRST_LINES = 200
const MAX_LINE = 300

export interface Explanation {
  readonly action: Action
  /** Such as `Refused with 403`. */
  readonly outcome: string
  readonly request: string
  readonly rows: readonly (readonly [label: string, text: string])[]
}

/** What the box holds, as typed, and the answer or what is wrong with the question. */
export interface Inquiry {
  readonly agent: string
  readonly path: string
  readonly address: string
  readonly answer?: Explanation | string | undefined
}

/** Swaps in fresh views, and keeps what is open, scrolled, selected or focused. The page works without it. */
export const REFRESH_SCRIPT = `
const byId = (id) => document.getElementById(id)
const pause = byId('pause')
let paused = false
pause.hidden = false
pause.onclick = () => {
  paused = !paused
  pause.textContent = paused ? 'Resume' : 'Pause'
}
async function refresh() {
  const response = await fetch(location.origin + location.pathname)
  if (!response.ok) throw new Error(response.statusText)
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html').getElementById('live')
  if (paused) return
  const live = byId('live')
  const focused = live.contains(document.activeElement) && document.activeElement.id
  const states = [...live.querySelectorAll('details, .scroll')].map(({ id, open, scrollLeft }) => [id, { open, scrollLeft }])
  live.replaceChildren(...fresh.children)
  for (const [id, state] of states) Object.assign(byId(id) ?? {}, state)
  if (focused) byId(focused)?.focus({ preventScroll: true })
}
async function tick() {
  if (!paused && !document.hidden && getSelection().isCollapsed)
    byId('stale').textContent = await refresh().then(() => '', () => 'The gate is not answering.')
  setTimeout(tick, 3000)
}
setTimeout(tick, 3000)
`

const recentSection = ({ recent }: Snapshot): Section => ({
  id: 'recent',
  title: 'Recent decisions',
  lead:
    recent.length > 0
      ? 'Crawlers, AI agents, suspects and refusals. Other visits are only counted.'
      : 'None yet.',
  ...tableOf(recent, [
    ['UTC', 'text', ({ time }) => clockOf(time)],
    ['Who', 'name', ({ who }) => who],
    ['Outcome', 'text', ({ action }) => outcomeCell(action)],
    ['Request', 'code', ({ request }) => request],
    ['Rule', 'code', ({ rule }) => rule ?? ''],
    ['Address', 'text', ({ address }) => address],
  ]),
})

const listsSection = ({ lists, time }: Snapshot): Section => ({
  id: 'lists',
  title: 'Lists',
  lead:
    lists.length > 0
      ? 'Address ranges, keys and block lists. A stale list verifies, but never accuses.'
      : 'None are in use.',
  ...tableOf(
    lists.toSorted((a, b) => Number(a.fresh) - Number(b.fresh)),
    [
      ['List', 'name', ({ name }) => name],
      ['Entries', 'figure', ({ entries }) => whole(entries)],
      [
        'Age',
        'text',
        ({ fetchedAt }) => (fetchedAt ? lengthOfTime((time - fetchedAt) / 1000) : 'not fetched'),
      ],
      [
        'State',
        'text',
        ({ fresh, error, fetchedAt }) => error ?? (fresh ? 'fresh' : fetchedAt ? 'stale' : 'waiting'),
      ],
      ['Source', 'code', ({ source }) => source],
    ],
  ),
})

function fileView(name: string, text: string, hits: PolicyHits | undefined, heading: string): Html {
  const lines = text
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line, index) => ({ line, number: index + 1, count: hits?.lines.get(`${name}:${index + 1}`) }))
  const shown = lines.filter(({ number, count }) => number <= FIRST_LINES || count)
  return html`<h3>${heading}</h3>
    <table class="file">
      <thead><tr><th scope="col" class="figure-cell">Line</th><th scope="col">Text</th><th scope="col" class="figure-cell">Hits</th></tr></thead>
      <tbody>${shown.map(
        ({ line, number, count }) =>
          html`<tr${count && html` class="hit"`}><td class="figure-cell">${number}</td><td>${shortened(line, MAX_LINE)}</td><td class="figure-cell">${count && whole(count)}</td></tr>`,
      )}</tbody>
    </table>
    ${shown.length < lines.length && html`<p>${whole(lines.length - shown.length)} more lines had no hits.</p>`}`
}

function policyCard({ policies, tally }: Snapshot): Html {
  const filesOf = ({ hash, files }: PolicyText): Html[] => {
    const hits = tally.counts.policies.get(hash)
    const place = policies.length > 1 ? ` of ${hits?.host ?? 'another host'}` : ''
    return Object.entries(files).map(([name, text]) => fileView(name, text, hits, name + place))
  }
  const lead =
    policies.length > 0
      ? "The site's own files, with the requests that each line decided."
      : 'The site has no robots files.'
  return card('policy', 'Policy in force', lead, policies.map(filesOf))
}

function answerView(answer: Explanation | string): Html {
  if (typeof answer === 'string') return html`<p id="answer" role="alert">${answer}</p>`
  const { action, outcome, request, rows } = answer
  return html`<div id="answer">
    <p>${cellContent({ action, text: outcome })} ${request}</p>
    <dl>${rows.map(([label, text]) => html`<dt>${label}</dt><dd>${text}</dd>`)}</dl>
  </div>`
}

const explainCard = ({ agent, path, address, answer }: Inquiry): Html =>
  card(
    'explain',
    'Explain a request',
    'What the gate would do, and why. Nothing is counted.',
    html`<form action="#explain">
      <label>User-Agent or name<input name="agent" value="${agent}" placeholder="GPTBot" spellcheck="false" autocapitalize="off"></label>
      <label>Path or URL<input name="path" value="${path}" placeholder="/" spellcheck="false" autocapitalize="off"></label>
      <label>Address (optional)<input name="address" value="${address}" spellcheck="false" autocapitalize="off"></label>
      <button>Explain</button>
    </form>${answer && answerView(answer)}`,
  )

function liveViews(snapshot: Snapshot): Content {
  const { tally, observing, counters, startedAt } = snapshot
  const summary = summarise(tally)
  const notes = [
    observing && 'The gate is only observing: it decides and logs, but changes no response.',
    counters.logDropped > 0 &&
      `Lines dropped because the log could not be written: ${whole(counters.logDropped)}.`,
  ].filter((note) => note !== false)
  const waiting = `Traffic shows here as it passes through the gate, which started at ${minuteOf(startedAt)} UTC.`
  return [
    summary.requests > 0
      ? summaryViews(summary, observing, notes)
      : card('empty', 'No requests yet', waiting),
    sectionCard(recentSection(snapshot)),
    policyCard(snapshot),
    sectionCard(listsSection(snapshot)),
  ]
}

export const dashboardPage = (snapshot: Snapshot, inquiry: Inquiry): string =>
  page(
    'last 24 hours',
    html`<nav aria-label="On this page">
      <span id="stale" role="status"></span>
      <a href="#recent">Recent</a><a href="#policy">Policy</a><a href="#lists">Lists</a><a href="#explain">Explain</a>
      <button id="pause" type="button" hidden>Pause</button>
    </nav>`,
    [html`<div id="live">${liveViews(snapshot)}</div>`, explainCard(inquiry)],
    REFRESH_SCRIPT,
  )
