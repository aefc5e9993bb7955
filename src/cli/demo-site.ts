import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'

const FILES = new Map([
  [
    '/robots.txt',
    `User-agent: *
Disallow: /drafts/

User-agent: GPTBot
Disallow: /

User-agent: AhrefsBot
Disallow: /drafts/
Crawl-delay: 10
`,
  ],
  [
    '/ai.robots.txt',
    `User-agent: *
AI-Disallow: /recipes/
`,
  ],
])

const PAGES = new Map([
  ['/', 'The sample kitchen'],
  ['/recipes/bread', 'A loaf of bread'],
  ['/drafts/soup', 'Soup, not ready yet'],
])

function page(title: string): string {
  const links = [...PAGES.keys(), ...FILES.keys()].map((path) => `<li><a href="${path}">${path}</a></li>`)
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>${title}</title>
<style>:root { color-scheme: light dark; font: 18px/1.5 system-ui; max-width: 36em; margin: 2em auto; padding: 0 1em }</style>
<h1>${title}</h1>
<p>This page came through robotgate. People can read the whole site; crawlers get what its robots files allow.</p>
<ul>${links.join('')}</ul>
`
}

/** A small site that knows nothing of the gate. Resolves to its URL. */
export async function startDemoSite(): Promise<string> {
  const server = createServer(({ url = '' }, response) => {
    const title = PAGES.get(url)
    const body = title ? page(title) : FILES.get(url)
    response.writeHead(body ? 200 : 404, {
      'Content-Type': `text/${title ? 'html' : 'plain'}; charset=utf-8`,
    })
    response.end(body ?? 'Not found\n')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}
