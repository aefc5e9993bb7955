import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { fold } from '../../src/policy/lint/finding.js'
import { lintLive } from '../../src/policy/lint/live/lint-live.js'
import { MAX_REQUESTS, Prober } from '../../src/policy/lint/live/prober.js'
import { gateOver } from '../support/gate.js'
import { html, redirect, startOrigin } from '../support/http.js'

const siteWith = (robots) => gateOver({ '/robots.txt': robots }).gate.load()
const { classifier } = gateOver().gate.rulebook

async function lint({ url }, robots, deployment) {
  const subject = { ...(await siteWith(robots)), classifier }
  const remarks = []
  for await (const remark of lintLive(subject, new Prober(new URL(url), { gapMs: 0 }), deployment))
    remarks.push(remark)
  return fold(remarks).map(({ line, code }) => `${line} ${code}`)
}

const sitemap = (root, item, urls) =>
  `<?xml version="1.0"?><${root}>${urls.map((url) => `<${item}><loc><![CDATA[${url}]]></loc></${item}>`).join('')}</${root}>`

test('pages and images are held against the rules, through an index and gzip', async () => {
  const other = await startOrigin()
  const site = await startOrigin()
  const { url } = site
  Object.assign(site.routes, {
    '/index.xml': sitemap('sitemapindex', 'sitemap', [`${url}/1.xml.gz`, `${other.url}/2.xml`]),
    '/1.xml.gz': gzipSync(
      sitemap('urlset', 'url', [`${url}/drafts/a`, `${url}/members`, `${url}/away`, other.url]),
    ),
    '/': html('<meta property="og:image" content="/img/card.png">'),
    '/members': redirect('/login?next=/members'),
    '/away': redirect(other.url),
    '/old/': html('<meta name="robots" content="noindex, follow">'),
    '/missing.xml': 404,
  })
  const robots = `User-agent: *\nDisallow: /drafts/\nDisallow: /img/\nDisallow: /old/\nDisallow: /logout
    Sitemap: ${url}/index.xml\nSitemap: ${url}/missing.xml\nSitemap: ${other.url}/sitemap.xml`
  expect(await lint(site, robots)).toEqual([
    '2 sitemap-url-disallowed',
    '3 social-image-disallowed',
    '6 redirects-to-login',
    '7 sitemap-unreadable',
    '4 noindex-disallowed',
    '8 not-checked',
  ])
  expect(other.requests).toEqual([])
  expect(site.requests.filter((request) => /log(?:in|out)/.test(request.url))).toEqual([])
})

test('a large site that redirects without end gets a bounded number of requests', async () => {
  const site = await startOrigin({}, (request, response) => redirect(`${request.url}x`)(request, response))
  const urls = Array.from({ length: 5000 }, (_, index) => `${site.url}/${index}/`)
  site.routes['/sitemap.xml'] = sitemap('urlset', 'url', urls)
  expect(await lint(site, 'User-agent: *\nDisallow: /a/\nDisallow: /b/')).toEqual(['0 not-checked'])
  expect(site.requests).toHaveLength(MAX_REQUESTS)
})

test('a 429 ends the checks', async () => {
  const site = await startOrigin({ '/sitemap.xml': 429 })
  expect(await lint(site, '')).toEqual(['0 not-checked'])
  expect(site.requests).toHaveLength(1)
})

test.each([
  [{ 'CF-Cache-Status': 'HIT' }, '0 cdn-serves-refused'],
  [{}, '0 not-enforced'],
])('a refused crawler that is served with %j is %s', async (headers, finding) => {
  const deployment = {
    enforced: await siteWith('User-agent: *\nDisallow: /a/'),
    addsBlock: false,
    refused: 'GPTBot',
  }
  const site = await startOrigin({ '/': html('', headers) })
  expect(await lint(site, 'User-agent: *\nDisallow: /b/', deployment)).toEqual([
    finding,
    '2 public-file-differs',
  ])
})
