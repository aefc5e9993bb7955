import { once } from 'node:events'
import { createServer } from 'node:net'
import { SAMPLE_CHROME } from '../config/sample-browsers.js'
import { paint, paintAction } from '../insight/terminal.js'
import { startDemoSite } from './demo-site.js'
import { CLAUDEBOT, CROWD_HEADER, DEMO_AGENTS, GOOGLEBOT, GPTBOT, startCrowd } from './demo-traffic.js'
import { Instance } from './instance.js'
import { configSources, type GlobalOptions } from './options.js'
import { print, say, warn } from './output.js'
import { Service } from './service.js'

const USUAL_PORT = 8080
const USUAL_ADMIN_PORT = 9090

const VISITS = [
  { who: 'A person', userAgent: SAMPLE_CHROME, path: '/drafts/soup' },
  { who: 'Googlebot', userAgent: GOOGLEBOT, path: '/recipes/bread' },
  { who: 'Googlebot', userAgent: GOOGLEBOT, path: '/drafts/soup' },
  { who: 'GPTBot', userAgent: GPTBOT, path: '/' },
  { who: 'GPTBot', userAgent: GPTBOT, path: '/robots.txt' },
  { who: 'ClaudeBot', userAgent: CLAUDEBOT, path: '/' },
  { who: 'ClaudeBot', userAgent: CLAUDEBOT, path: '/recipes/bread' },
  { who: 'A crawler in a hurry', userAgent: 'HastyBot/1.0', path: '/', times: 40 },
]

/** The port if it is free, else 0 for any. */
async function preferably(port: number): Promise<string> {
  const probe = createServer().listen(port, '127.0.0.1')
  const free = await once(probe, 'listening').then(
    () => true,
    () => false,
  )
  if (free) await once(probe.close(), 'close')
  return String(free ? port : 0)
}

async function visit(url: string, headers: Record<string, string>): Promise<string> {
  const response = await fetch(url, { headers })
  await response.arrayBuffer()
  const { status } = response
  const rule = response.headers.get('x-robotgate-rule')
  if (!rule) return paintAction('allow', `${status} served`)
  return `${status === 429 ? paintAction('limit', '429 slowed') : paintAction('deny', `${status} refused`)} by ${rule}`
}

async function tour(url: string): Promise<void> {
  for (const [index, { who, userAgent, path, times = 1 }] of VISITS.entries()) {
    const headers = { 'User-Agent': userAgent, 'X-Forwarded-For': `198.51.100.${index + 1}` }
    const outcomes = await Promise.all(Array.from({ length: times }, () => visit(url + path, headers)))
    const tally = [...new Set(outcomes)].map((outcome) =>
      times === 1 ? outcome : `${outcome} ×${outcomes.filter((each) => each === outcome).length}`,
    )
    print(`  ${who.padEnd(21)} ${path.padEnd(15)} ${tally.join(`\n${' '.repeat(40)}`)}`)
  }
}

export async function demo(options: GlobalOptions): Promise<void> {
  const { env } = process
  const listen = options.listen ?? (env.ROBOTGATE_LISTEN || (await preferably(USUAL_PORT)))
  const admin = options.admin ?? (env.ROBOTGATE_ADMIN_LISTEN || (await preferably(USUAL_ADMIN_PORT)))
  const settings = { ...options, listen, admin, offline: true, trustProxy: 'loopback' }
  const sources = configSources(settings, await startDemoSite())
  const agents = options.config ? [] : [{ source: 'the demo', path: ['agents'], value: DEMO_AGENTS }]
  const flags = [...(sources.flags ?? []), ...agents]
  const service = new Service({ ...sources, flags }, (config) => new Instance(config, { say, warn }))
  service.serving.logs = undefined
  const url = await service.start()
  print(`\n${paint('bold', 'Some visitors come to the sample site')}`)
  await tour(url)
  print(`
${paint('bold', 'Try it yourself')}, or open ${url} in a browser
  curl -i -A GPTBot ${url}/
  curl -i -A GPTBot ${url}/robots.txt
  curl -i -A Googlebot ${url}/recipes/bread
  curl -I -A AhrefsBot ${url}/    # three times: Crawl-delay

${paint('bold', 'Watch the dashboard')} at ${service.adminUrl}, where more visitors keep coming.
Your own requests as a crawler appear below. Ctrl-C stops the demo.
`)
  service.serving.logs = ({ request }) => request.headers[CROWD_HEADER] === undefined
  startCrowd(url)
}
