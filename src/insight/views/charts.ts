// Shapes are SVG that stretches to fit. Labels are HTML, so that they stay readable on a phone.
import type { Summary } from '../tally/summary.js'
import type { Amount } from '../tally/tally.js'
import { clockOf, lengthOfTime, minuteOf, size, whole } from './figures.js'
import { type Html, html } from './html.js'
import { GROUPS, type Group, groupOf, type Trend } from './sections.js'

const HEIGHT = 100
const BAR_WIDTH = 0.82
/** So that the first seconds of traffic are not a few huge blocks. */
const MIN_BARS = 24
const DAY_SECONDS = 86_400

const bar = (at: number, base: number, height: number): string =>
  height > 0
    ? `M${at} ${(HEIGHT - base).toFixed(1)}v-${height.toFixed(1)}h${BAR_WIDTH}v${height.toFixed(1)}z`
    : ''

/** The next round number whose half is whole too. */
function ceiling(peak: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(1, peak)))
  return ([1, 2, 3, 4, 6, 8, 10].find((step) => step * unit >= peak && (step * unit) % 2 === 0) ?? 10) * unit
}

export function sparkline({ values, group }: Trend): Html {
  const peak = Math.max(1, ...values)
  const shape = values.map((value, at) => bar(at, 0, value && Math.max(8, (HEIGHT * value) / peak))).join('')
  return html`<svg class="trend" viewBox="0 0 ${Math.max(MIN_BARS, values.length)} ${HEIGHT}" preserveAspectRatio="none"
    role="img" aria-label="At most ${whole(peak)} at a time"><path class="${group ?? 'plain'}" d="${shape}"/></svg>`
}

function chart(
  { kinds, timeline }: Summary,
  field: keyof Amount,
  title: string,
  format: (value: number) => string,
): Html {
  const length = kinds[0]?.series[field].length ?? 0
  const bars = Math.max(MIN_BARS, length)
  const sumAt = (at: number, group?: Group): number =>
    kinds.reduce(
      (sum, { kind, series }) => sum + (!group || groupOf(kind) === group ? (series[field][at] ?? 0) : 0),
      0,
    )
  const totals = Array.from({ length }, (_, at) => sumAt(at))
  const top = ceiling(Math.max(...totals))
  const bases = totals.map(() => 0)
  const layers = (Object.keys(GROUPS) as Group[]).map((group) => {
    const shape = bases.map((base, at) => {
      const height = (HEIGHT * sumAt(at, group)) / top
      bases[at] = base + height
      return bar(at, base, height)
    })
    return html`<path class="${group}" d="${shape}"/>`
  })
  const { start, stepSeconds } = timeline
  const timeAt = (at: number): string => {
    const time = Date.parse(start ?? '') + at * stepSeconds * 1000
    if (stepSeconds < 60) return clockOf(time)
    return stepSeconds < DAY_SECONDS ? minuteOf(time).slice(5) : minuteOf(time).slice(0, 10)
  }
  const tips = totals.map(
    (total, at) =>
      html`<rect x="${at}" width="1" height="${HEIGHT}"><title>${timeAt(at)}: ${format(total)}</title></rect>`,
  )
  const caption = `${title} per ${lengthOfTime(stepSeconds).replace(/^1 /, '')}`
  return html`<figure>
    <figcaption>${caption}</figcaption>
    <div class="scale" aria-hidden="true">${[top, top / 2, 0].map((value) => html`<span>${format(value)}</span>`)}</div>
    <svg class="chart" viewBox="0 0 ${bars} ${HEIGHT}" preserveAspectRatio="none" role="img"
      aria-label="${caption}, at most ${format(Math.max(...totals))}. The table By kind has the totals.">
      <path class="grid" d="M0 0H${bars}M0 ${HEIGHT / 2}H${bars}M0 ${HEIGHT}H${bars}"/>${layers}${tips}
    </svg>
    <div class="times" aria-hidden="true">${[0, bars / 2, bars].map((at) => html`<span>${timeAt(at)}</span>`)}</div>
  </figure>`
}

export const timeCharts = (summary: Summary): Html =>
  html`<section id="timeline" aria-labelledby="timeline-title">
    <header>
      <h2 id="timeline-title">Over time</h2>
      <ul class="legend">${Object.entries(GROUPS).map(([group, label]) => html`<li class="${group}">${label}</li>`)}</ul>
    </header>
    <div class="charts">${chart(summary, 'requests', 'Requests', whole)}${chart(summary, 'bytes', 'Bytes', size)}</div>
  </section>`
