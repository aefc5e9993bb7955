import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { HOSTILE, lines } from '../../insight/logs.js'
import { UA } from '../../support/agents.js'
import { launchChromium } from '../../support/chromium.js'
import { runCli, spawnCli, spawnGate } from '../../support/cli.js'
import { folderWith } from '../../support/files.js'
import { startOrigin } from '../../support/http.js'

const ROBOTS = 'User-agent: *\nDisallow: /private/ # </td><img src=x onerror=alert(4)>'
const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: 'dark' }
const ANY_PORT = '127.0.0.1:0'

let browser
beforeAll(async () => {
  browser = await launchChromium()
})
afterAll(() => browser.close())

/** `faults` gathers errors, breaches of the content policy, dialogs and requests for anything but the page. */
async function open(url, options) {
  const page = await browser.newPage(options)
  const faults = []
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  page.on('pageerror', (error) => faults.push(error.message))
  page.on('dialog', (dialog) => faults.push(dialog.message()) && dialog.dismiss())
  page.on(
    'request',
    (request) => new URL(request.url()).pathname !== new URL(url).pathname && faults.push(request.url()),
  )
  onTestFinished(() => page.close())
  await page.goto(url)
  return { page, faults }
}

async function expectSound({ page, faults }, name) {
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true })
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0)
  expect(await page.locator('img, [onload], [onerror], main script').count()).toBe(0)
  expect(await page.content()).not.toMatch(/NaN|undefined|Infinity/)
  expect(faults).toEqual([])
}

async function startGate(env) {
  const origin = await startOrigin({ '/robots.txt': ROBOTS })
  const gate = await spawnGate([origin.url, '--admin', ANY_PORT], { env })
  return { gate, url: (await gate.printed(/Dashboard at (\S+)/))[1] }
}

async function reportOn(log) {
  const cwd = folderWith({ log, 'robots.txt': ROBOTS })
  await runCli(['report', 'log', '--site', '.', '--html', 'out.html'], { cwd })
  return pathToFileURL(join(cwd, 'out.html')).href
}

test('an empty dashboard fills as traffic comes, behind a token, and says when the gate has gone', async () => {
  const password = 'a-token-of-some-length'
  const { gate, url } = await startGate({ ROBOTGATE_ADMIN_TOKEN: password })
  const view = await open(url, { httpCredentials: { username: 'owner', password } })
  expect(await view.page.textContent('#empty')).toContain('No requests yet')
  await expectSound(view, 'dashboard-empty')
  await gate.get('/private/', { agent: UA.gptbot })
  expect(await view.page.textContent('#crawlers')).toContain('GPTBot')
  expect(await view.page.textContent('#policy .hit td:last-child')).toBe('1')
  gate.child.kill()
  expect(await view.page.textContent('#stale:not(:empty)')).toContain('not answering')
})

test("the demo's dashboard is busy, in light and dark, and works by keyboard", async () => {
  const demo = spawnCli(['demo', '--listen', ANY_PORT, '--admin', ANY_PORT])
  const [, url] = await demo.printed(/Watch the dashboard at ([^,]+)/)
  const view = await open(url)
  const { page } = view
  await page.locator('#doubts table').waitFor({ timeout: 120_000 })
  await page.focus('#recent-toggle')
  await page.keyboard.press('Enter')
  const before = await page.textContent('.figures')
  await page.waitForFunction((text) => document.querySelector('.figures').textContent !== text, before)
  expect(await page.evaluate(() => document.activeElement.id)).toBe('recent-toggle')
  expect(await page.locator('#recent tbody tr:visible').count()).toBeGreaterThan(10)
  await expectSound(view, 'dashboard-busy')

  await page.focus('[name=agent]')
  await page.keyboard.type('ClaudeBot')
  await page.keyboard.press('Tab')
  await page.keyboard.type('/recipes/soup\n')
  expect(await page.textContent('#answer')).toMatch(/Refused with 403[\s\S]*AI-Disallow: \/recipes\//)

  const phone = await open(url, { ...PHONE, javaScriptEnabled: false })
  const background = (each) => each.evaluate(() => getComputedStyle(document.body).backgroundColor)
  expect(await background(phone.page)).not.toBe(await background(page))
  await expectSound(phone, 'dashboard-phone')
  expect(demo.stdout).not.toContain('"decision"')
})

test('hostile strings stay text on the dashboard', async () => {
  const { gate, url } = await startGate()
  await gate.get(HOSTILE.path, { agent: HOSTILE.agent })
  const view = await open(`${url}/?${new URLSearchParams(HOSTILE)}`, PHONE)
  expect(await view.page.textContent('#recent')).toContain('<svg/onload=alert(3)>')
  expect(await view.page.inputValue('[name=agent]')).toBe(HOSTILE.agent)
  await expectSound(view, 'dashboard-hostile')
})

const agents = Object.values(UA)

test.each([
  ['empty', '', 'The log holds no requests'],
  [
    'busy',
    lines(5000, (n) => ({
      at: n * 17,
      agent: agents[(n * n) % 17] ?? UA.chrome,
      path: n % 9 ? '/' : '/private/',
    })),
    'GPTBot',
  ],
  ['hostile', `${lines(3, () => HOSTILE)}<img src=x onerror=alert(5)>\n`, '<img src=x onerror=alert(5)>'],
])('the report opens from disk: %s', async (name, log, text) => {
  const url = await reportOn(log)
  for (const [size, options] of Object.entries({ wide: {}, phone: PHONE })) {
    const view = await open(url, options)
    expect(await view.page.textContent('main')).toContain(text)
    await expectSound(view, `report-${name}-${size}`)
  }
})
