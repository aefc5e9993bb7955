export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f4f5f7; --card: #fff; --ink: #1b2028; --soft: #59626f; --line: #e1e4e9; --wash: #f4f5f7; --link: #1f5fbf;
  --allow: #14683a; --allow-wash: #e4f4ea; --deny: #ad241c; --deny-wash: #fdebe9; --limit: #7d5200; --limit-wash: #fcf1d6;
  --people: #4b86d8; --search: #35ab8b; --ai: #e5722e; --crawlers: #9a6fd0; --tools: #a5adb9;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101318; --card: #191d24; --ink: #e6e9ee; --soft: #9ba5b3; --line: #2b313b; --wash: #222730; --link: #82b2f7;
    --allow: #74d69c; --allow-wash: #15291f; --deny: #ff9a90; --deny-wash: #351b1b; --limit: #ecc161; --limit-wash: #302713;
    --tools: #6c7685;
  }
}
* { box-sizing: border-box }
body {
  margin: 0 auto; max-width: 76rem; padding: 1.25rem 1.25rem 3rem; background: var(--page); color: var(--ink);
  font: 0.9375rem/1.45 Inter, system-ui, sans-serif;
}
h1, h2, h3, p, ul, dl, dd, figure { margin: 0 }
h1 { font-size: 1.3rem; letter-spacing: -0.01em }
h1 span { font-weight: 400; color: var(--soft) }
h2, h3 { font-size: 1rem }
h3 { margin-top: 1rem; font-size: 0.875rem }
a { color: var(--link) }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px }
header { display: flex; flex-wrap: wrap; gap: 0.4rem 1.5rem; align-items: baseline; justify-content: space-between }
body > header { margin-bottom: 1rem }
nav { display: flex; flex-wrap: wrap; gap: 0.4rem 1rem; align-items: baseline; font-size: 0.875rem }
main, #live, .figures { display: grid; gap: 0.875rem; grid-template-columns: repeat(2, minmax(0, 1fr)) }
main > *, #live > * { grid-column: 1 / -1 }
section, .figures div { padding: 1rem 1.125rem; border: 1px solid var(--line); border-radius: 0.625rem; background: var(--card) }
section > p, body > header p, dt, .figures dd + dd, figcaption, .legend, label { color: var(--soft); font-size: 0.875rem }
p, li, h3, dd { overflow-wrap: anywhere }
#collateral { --tone: var(--allow); padding-block: 0.75rem; border-left: 0.3rem solid var(--tone) }
#collateral:has(table) { --tone: var(--deny) }
#collateral h2 { position: absolute; clip-path: inset(50%) }
#collateral > p { color: var(--tone); font-size: 1rem; font-weight: 600 }
#notes ul { padding-left: 1.1rem; color: var(--soft); font-size: 0.875rem }
.figures dt + dd { font-size: 1.75rem; font-weight: 650; letter-spacing: -0.02em }

.people { --group: var(--people) } .search { --group: var(--search) } .ai { --group: var(--ai) }
.crawlers { --group: var(--crawlers) } .tools, .plain { --group: var(--tools) }
path { fill: var(--group) }
.legend { display: flex; flex-wrap: wrap; gap: 0.1rem 1rem; padding: 0; list-style: none }
.legend li::before { content: ""; display: inline-block; width: 0.7em; height: 0.7em; margin-right: 0.4em; border-radius: 2px; background: var(--group) }
.charts { display: grid; gap: 1rem 2rem; margin-top: 0.5rem }
figure { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0.35rem 0.5rem }
figcaption { grid-column: 1 / -1; margin-bottom: 0.4rem }
.scale, .times { display: flex; justify-content: space-between; color: var(--soft); font-size: 0.75rem }
.scale { flex-direction: column; margin: -0.7em 0; text-align: right }
.times { grid-column: 2 }
.chart { width: 100%; height: 9rem; overflow: visible }
.grid { fill: none; stroke: var(--line); vector-effect: non-scaling-stroke }
.chart rect { fill: var(--ink); opacity: 0 }
.chart rect:hover { opacity: 0.08 }
.trend { display: block; width: 100%; min-width: 6rem; height: 1.15rem; border-bottom: 1px solid var(--line) }

.scroll { overflow-x: auto; margin-top: 0.5rem }
table { width: 100%; border-collapse: collapse; font-size: 0.875rem; font-variant-numeric: tabular-nums }
th, td { padding: 0.35rem 0.6rem; text-align: left; vertical-align: baseline }
tr > :first-child { padding-left: 0 } tr > :last-child { padding-right: 0 }
thead th { color: var(--soft); font-size: 0.75rem; font-weight: 500; white-space: nowrap }
tbody tr { border-top: 1px solid var(--line) }
tbody th { font-weight: 550 }
td.trend-cell { width: 16%; vertical-align: middle }
.figure-cell { text-align: right; white-space: nowrap }
.figure-cell + .text-cell, .figure-cell + .code-cell, .figure-cell + .trend-cell { padding-left: 1.5rem }
tbody span { display: block; width: max-content; max-width: 26rem; overflow-wrap: anywhere }
tbody th span { max-width: 14rem }
.figure-cell span { margin-left: auto }
td.code-cell, .file, input { font: 0.8125rem/1.5 ui-monospace, Menlo, Consolas, monospace }
td.code-cell span, .file td { white-space: pre-wrap }
.action { padding: 0.05rem 0.5rem; border-radius: 1rem; font-size: 0.8125rem; font-weight: 550; white-space: nowrap }
.allow { color: var(--allow); background: var(--allow-wash) }
.deny { color: var(--deny); background: var(--deny-wash) }
.limit, .challenge { color: var(--limit); background: var(--limit-wash) }
details:not([open]) + .scroll .more { display: none }
.rows { display: flex; flex-direction: column-reverse }
summary { width: fit-content; margin-top: 0.4rem; color: var(--link); font-size: 0.875rem; cursor: pointer }

.file, #referrals table { max-width: 48rem }
.file tbody tr { border: 0 }
.file td { padding-block: 0.05rem; overflow-wrap: anywhere }
.file .figure-cell { width: 1%; color: var(--soft); white-space: nowrap }
.file .hit { background: var(--wash) }
.file .hit td:last-child { color: var(--ink); font-weight: 700 }
form { display: flex; flex-wrap: wrap; gap: 0.6rem; align-items: end; margin-top: 0.6rem }
label { display: grid; flex: 1 1 10rem; gap: 0.15rem }
label:first-child { flex-grow: 2 }
input, button { min-width: 0; padding: 0.45rem 0.7rem; border: 1px solid var(--soft); border-radius: 0.4rem; background: var(--card); color: inherit }
button { font: inherit; font-size: 0.875rem; cursor: pointer }
form button { border-color: var(--ink); background: var(--ink); color: var(--card); font-weight: 550 }
nav button { padding: 0.15rem 0.7rem }
#answer { margin-top: 0.9rem }
#answer dl { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0.15rem 1rem; margin-top: 0.5rem; align-items: baseline }
#stale { order: 1; color: var(--deny) }
#stale:empty { margin-left: -1rem }

@media (min-width: 60rem) {
  .figures { grid-template-columns: repeat(4, minmax(0, 1fr)) }
  .charts { grid-template-columns: 1fr 1fr }
  #kinds, #operators { grid-column: auto }
}
@media (max-width: 40rem) {
  body { padding-inline: 0.6rem }
  section, .figures div { padding-inline: 0.75rem }
  th, td { padding-inline: 0.4rem }
  .minor { display: none }
  .figure-cell + .text-cell, .figure-cell + .code-cell { padding-left: 0.6rem }
  tbody span { max-width: 9.5rem } tbody th span { max-width: 7.5rem }
  input { font-size: 1rem }
}
`
