import { expect, onTestFinished, test } from 'vitest'
import { UA } from '../../support/agents.js'
import { SECRET } from '../../support/browsing.js'
import { launchChromium } from '../../support/chromium.js'
import { html, startOrigin } from '../../support/http.js'
import { startProxy } from '../../support/proxy.js'

/** Chromium on a plain-http site that, unlike localhost, is no secure context. */
async function browse(options, javaScriptEnabled = true) {
  const origin = await startOrigin({}, (request, response) => {
    if (request.url.endsWith('.svg'))
      response
        .writeHead(200, { 'Content-Type': 'image/svg+xml' })
        .end('<svg xmlns="http://www.w3.org/2000/svg"/>')
    else html(`<h2>Content</h2><img src="/${origin.requests.length}.svg">`)(request, response)
  })
  const gate = await startProxy({ origin: origin.url, trustProxy: ['loopback'], secret: SECRET, ...options })
  const browser = await launchChromium('MAP site.test 127.0.0.1, MAP * ~NOTFOUND')
  onTestFinished(() => browser.close())
  const extraHTTPHeaders = { 'X-Forwarded-For': '198.51.100.1' }
  const page = await browser.newPage({ userAgent: UA.chrome, javaScriptEnabled, extraHTTPHeaders })
  return { ...gate, page, site: `http://site.test:${gate.port}` }
}

test.each([
  ['wait', true],
  ['wait', false],
  ['work', true],
  ['work', false],
])('Chromium passes %s (JavaScript: %s) and lands where it asked', async (kind, scripts) => {
  const options = { surge: [{ paths: ['/'], rate: '1/h' }], challenge: { kind } }
  const { page, site, get, finished } = await browse(options, scripts)
  for (const path of ['/a', '/b']) await get(path, { agent: UA.chrome })
  const wanted = `${site}/caf%C3%A9?a=1&b=%22${scripts ? '#line-7' : ''}`
  await page.goto(wanted, { waitUntil: 'commit' })
  await page.waitForSelector('h2')
  expect(page.url()).toBe(wanted)
  expect((await page.goto(`${site}/next`)).status()).toBe(200)
  const challenges = finished.filter(({ decision }) => decision.action === 'challenge')
  expect(challenges.map(({ decision }) => decision.rule)).toEqual(['surge[0]', 'challenge:passed'])
})

test('Chromium is never a suspect, however fast it browses', async () => {
  const { page, site, finished } = await browse({})
  for (let n = 0; n < 40; n++) await page.goto(`${site}/p/${n}`)
  expect(finished.length).toBeGreaterThan(60)
  expect(finished.filter(({ decision }) => decision.suspect)).toEqual([])
})
