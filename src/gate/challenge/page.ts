// The pages that a person may see. Each is whole in itself: it loads nothing and names no other site.
import { createHash } from 'node:crypto'
import type { Config } from '../../config/schema.js'
import { plainReply, type Reply } from '../replies.js'
import { SOLVER } from './work.js'

type ChallengeKind = Config['challenge']['kind']

/** How long a visitor without JavaScript waits. After one second or less, Back skips the page. */
export const WAIT_SECONDS: Readonly<Record<ChallengeKind, number>> = { wait: 1, work: 5 }
/** A script moves on just before the refresh would, because only a script can keep the URL's #fragment. */
export const HEAD_START_MS = 100

const STYLE = `
:root{color-scheme:light dark;--page:#f5f6f8;--card:#fff;--line:#dde1e7;--text:#1b1f27;--soft:#565e6c;--accent:#1f5bd0}
@media(prefers-color-scheme:dark){:root{--page:#12151a;--card:#1b1f27;--line:#323946;--text:#eceef2;--soft:#a6aebc;--accent:#8cb4ff}}
*{box-sizing:border-box}
body{margin:0;min-height:100vh;display:grid;place-items:center;padding:1.25rem 1.25rem 12vh;background:var(--page);color:var(--text);font:1rem/1.55 system-ui,sans-serif}
main{width:100%;max-width:29rem;padding:2rem;border:1px solid var(--line);border-radius:.875rem;background:var(--card)}
h1{margin:.25rem 0 .75rem;font-size:1.5rem;line-height:1.25}
p{margin:0 0 1rem}
a{color:var(--accent);font-weight:600;text-underline-offset:.2em}
.site,.note{margin:0;color:var(--soft);font-size:.875rem}
.site{font-weight:600;overflow-wrap:anywhere}
.note{margin-top:1.25rem;padding-top:1rem;border-top:1px solid var(--line)}
.bar{height:.25rem;margin:1.5rem 0;border-radius:1rem;background:var(--line);overflow:hidden}
.bar:after{content:"";display:block;width:40%;height:100%;border-radius:1rem;background:var(--accent)}
@media(prefers-reduced-motion:no-preference){.bar:after{animation:slide 1s ease-in-out infinite alternate}}
@keyframes slide{to{transform:translateX(150%)}}`

const GO = `
var link = document.getElementById('go');
function go(more) { location.replace(link.href + more + location.hash) }`

const SCRIPTS: Readonly<Record<ChallengeKind, string>> = {
  wait: `${GO}
setTimeout(function () { go('') }, ${WAIT_SECONDS.wait * 1000 - HEAD_START_MS});`,
  work: `${GO}${SOLVER}
solve(/ticket=([^&]+)/.exec(link.href)[1], function (proof) { go('&proof=' + proof) });`,
}

const allowed = (code: string): string => `'sha256-${createHash('sha256').update(code).digest('base64')}'`

const HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  'Content-Security-Policy': `default-src 'none'; img-src data:; style-src ${allowed(STYLE)}; script-src ${Object.values(SCRIPTS).map(allowed).join(' ')}`,
}

const escaped = (text: string): string => text.replace(/[&<>"']/g, (each) => `&#${each.charCodeAt(0)};`)

const layout = (host: string, title: string, content: string, head = ''): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<link rel="icon" href="data:,">${head}
<title>${title} - ${escaped(host)}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<p class="site">${escaped(host)}</p>
<h1>${title}</h1>
${content}
</main>
</body>
</html>
`

const WHY = 'This site is keeping automated traffic in check so that it stays fast for people.'
const COOKIE_NOTE = '<p class="note">This check uses cookies only to remember that you have passed it.</p>'

/** `link` answers the challenge. Unless `automatic`, the page stays until the visitor follows it. */
export function challengePage(host: string, kind: ChallengeKind, link: string, automatic: boolean): string {
  const href = escaped(link)
  if (!automatic) {
    const content = `<p>${WHY}</p>\n<p><a href="${href}">Continue to the page</a></p>\n${COOKIE_NOTE}`
    return layout(host, 'One more step', content)
  }
  const refresh = `\n<meta http-equiv="refresh" content="${WAIT_SECONDS[kind]};url=${href}">`
  const slower = `<noscript><p>Without JavaScript this takes ${WAIT_SECONDS.work} seconds.</p></noscript>\n`
  const content = `<p role="status">${WHY} Your page will open by itself.</p>
<div class="bar" aria-hidden="true"></div>
${kind === 'work' ? slower : ''}<p>Nothing happening? <a id="go" href="${href}">Continue to the page</a></p>
${COOKIE_NOTE}
<script>${SCRIPTS[kind]}</script>`
  return layout(host, 'One moment', content, kind === 'work' ? `<noscript>${refresh}</noscript>` : refresh)
}

const SETBACKS = {
  'no-cookies': [
    'Cookies are needed',
    `${WHY} Its check needs a cookie, and your browser did not send it back. Allow cookies for this site, or come back when it is less busy.`,
  ],
  invalid: ['This check has expired', 'It was open for too long, or its link was not complete.'],
  busy: [
    'The site is very busy',
    'Just now it can let in only a few visitors without JavaScript. Turn JavaScript on for this site, or wait a minute.',
  ],
} as const

export type Setback = keyof typeof SETBACKS

/** It never moves on by itself, so it ends what could be a loop. `destination` is the page that was asked for. */
export function setbackPage(host: string, setback: Setback, destination: string): string {
  const [title, text] = SETBACKS[setback]
  return layout(host, title, `<p>${text}</p>\n<a href="${escaped(destination)}">Try the page again</a>`)
}

/** Never 200, so that no archive, cache or script takes it for the content. */
export const pageReply = (html: string, rule: string, more?: Record<string, string>): Reply =>
  plainReply(403, Buffer.from(html), { ...HEADERS, 'X-Robotgate-Rule': rule, ...more })
