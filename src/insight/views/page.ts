// The views as HTML, and the page around them.
import { createHash } from 'node:crypto'
import type { Summary } from '../tally/summary.js'
import { sparkline, timeCharts } from './charts.js'
import { periodOf, whole } from './figures.js'
import { type Content, Html, html } from './html.js'
import { type Cell, type Column, collateralSection, headlines, type Section, sections } from './sections.js'
import { STYLE } from './style.js'

const FIRST_ROWS = 10
const MAX_ROWS = 200

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`

/** Nothing may load or run but the page's own style and script. */
export const contentPolicy = (script?: string): string =>
  `default-src 'none'; style-src ${hashOf(STYLE)}; img-src data:; base-uri 'none'; ` +
  (script ? `script-src ${hashOf(script)}; connect-src 'self'; form-action 'self'` : "form-action 'none'")

export function cellContent(cell: Cell = ''): Html {
  if (typeof cell === 'string') return html`<span>${cell}</span>`
  return 'values' in cell ? sparkline(cell) : html`<b class="action ${cell.action}">${cell.text}</b>`
}

const classOf = ({ type, minor }: Column): string => `${type}-cell${minor ? ' minor' : ''}`

const cellOf = (cell: Cell | undefined, column: Column): Html =>
  column.type === 'name'
    ? html`<th scope="row">${cellContent(cell)}</th>`
    : html`<td class="${classOf(column)}">${cellContent(cell)}</td>`

export const card = (id: string, title: string, lead: string, body?: Content): Html =>
  html`<section id="${id}" aria-labelledby="${id}-title"><h2 id="${id}-title">${title}</h2>${lead && html`<p>${lead}</p>`}${body}</section>`

function tableIn({ id, title, columns, rows }: Section): Html {
  const shown = rows.slice(0, MAX_ROWS)
  const more = `Show ${shown.length < rows.length ? 'the first' : 'all'} ${whole(shown.length)}`
  return html`<div class="rows">
    ${shown.length > FIRST_ROWS && html`<details id="${id}-more"><summary id="${id}-toggle">${more}</summary></details>`}
    <div class="scroll" id="${id}-table" tabindex="0" role="group" aria-label="${title}"><table>
      <thead><tr>${columns.map((column) => html`<th scope="col" class="${classOf(column)}">${column.title}</th>`)}</tr></thead>
      <tbody>${shown.map(
        (row, at) =>
          html`<tr${at >= FIRST_ROWS && html` class="more"`}>${columns.map((column, index) => cellOf(row[index], column))}</tr>`,
      )}</tbody>
    </table></div>
  </div>`
}

export const sectionCard = (section: Section): Html =>
  card(section.id, section.title, section.lead, section.rows.length > 0 && tableIn(section))

export const summaryViews = (
  summary: Summary,
  hypothetical: boolean,
  notes: readonly string[] = [],
): Content => [
  sectionCard(collateralSection(summary, hypothetical)),
  html`<dl class="figures">${headlines(summary, hypothetical).map(
    ({ label, figure, detail }) => html`<div><dt>${label}</dt><dd>${figure}</dd><dd>${detail}</dd></div>`,
  )}</dl>`,
  notes.length > 0 &&
    card('notes', 'Notes', '', html`<ul>${notes.map((note) => html`<li>${note}</li>`)}</ul>`),
  timeCharts(summary),
  sections(summary, hypothetical).map(sectionCard),
]

export const page = (title: string, aside: Content, main: Content, script?: string): string =>
  html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${contentPolicy(script)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<link rel="icon" href="data:,">
<title>robotgate ${title}</title>
<style>${new Html(STYLE)}</style>
</head>
<body>
<header><h1>robotgate <span>${title}</span></h1>${aside}</header>
<main>${main}</main>
${script && html`<script>${new Html(script)}</script>`}
</body>
</html>
`.markup

export const reportPage = (summary: Summary, notes: readonly string[], hypothetical: boolean): string =>
  page(
    'report',
    html`<p>${periodOf(summary)}</p>`,
    summary.requests > 0
      ? summaryViews(summary, hypothetical, notes)
      : card('empty', 'Nothing to report', 'The log holds no requests.'),
  )
