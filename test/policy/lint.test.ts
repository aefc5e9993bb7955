import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { PRESET_NAMES } from '../../src/config/preset.js'
import { checkConfigured } from '../../src/policy/lint/configured.js'
import { CODES, fold } from '../../src/policy/lint/finding.js'
import { lintFiles } from '../../src/policy/lint/lint-files.js'
import { writeAiRobots } from '../../src/policy/publish/ai-robots-txt.js'
import { publishRobots } from '../../src/policy/publish/robots-txt.js'
import { gateOver } from '../support/gate.js'

async function open(files, options) {
  const { gate } = gateOver(typeof files === 'string' ? { '/robots.txt': files } : files, options)
  const { classifier, config, publisher } = gate.rulebook
  const site = await gate.load()
  return { policy: site.policy, files: site.files, classifier, config, publisher, file: 'gate.yaml' }
}

async function findings(files, options) {
  const site = await open(files, options)
  return fold([...lintFiles(site), ...(options ? checkConfigured(site, site) : [])])
}

const brief = async (...site) =>
  (await findings(...site)).map(({ line, severity, code }) => `${line} ${severity} ${code}`)
const failing = async (...site) => (await brief(...site)).filter((each) => !each.includes(' note '))
const all = (rules) => `User-agent: *\n${rules}\n`
const block = (names) => `${names.replace(/(\S+) ?/g, 'User-agent: $1\n')}Disallow: /\n`

const WORDPRESS = all(
  'Disallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\n\nSitemap: https://example.org/wp-sitemap.xml',
)
const TRAINERS = block(
  'Amazonbot Applebot-Extended Bytespider CCBot ClaudeBot Google-Extended GPTBot meta-externalagent',
)
const CLOUDFLARE = all('Content-signal: search=yes,ai-train=no,use=reference\nAllow: /') + TRAINERS

test.each([
  [all('Disallow: /a/\nUser-agent: GPTBot\nAllow: /'), '3 warning named-group-opens-paths'],
  [all('Disallow: /a/\nUser-agent: grapeshot\nDisallow:'), '3 note named-group-opens-paths'],
  [all('Crawl-delay: 5\n\nUser-agent: BadBot\nDisallow: /'), '1 error groups-run-together'],
  ['User-agent: a\nCrawl-delay: 5\nUser-agent: b\nDisallow: /x/', '1 warning groups-run-together'],
  [all('Disallow: /a/\nAllow: /a/'), '3 warning allow-cancels-disallow'],
  [all('Disallow: /a/\nAllow: /***'), '3 warning allow-cancels-disallow'],
  [all('Disallow: /blog'), '2 note broad-prefix'],
  [
    all('Content-Signal: ai-train=no\nAllow: /\nUser-agent: GPTBot\nAllow: /'),
    '2 warning signal-misses-named-crawlers',
  ],
  [block('Google-Extended'), '1 note control-token-as-crawler'],
  ['User-agent: Google-Extended\nCrawl-delay: 5', '2 warning control-token-as-crawler'],
  [all('Disallow: /'), '2 warning search-engines-blocked'],
  [block('Twitterbot'), '2 warning link-previews-blocked'],
  [block('GPTBot CCBot'), '1 note ai-crawlers-left-out'],
  [block('GPTBot anthropic-ai'), '2 warning ai-crawlers-left-out'],
  [all('Request-rate: 1/5'), '2 warning request-rate'],
  [all('Noindex: /a/'), '2 warning unknown-directive'],
  [all('Host: example.org'), '2 note unknown-directive'],
  [all('LLMs-txt: /llms.txt'), '2 note llms-txt-as-permission'],
  [all('Dissallow: /a/'), '2 warning misspelled-directive'],
  [all('Disallow /a/'), '2 warning misspelled-directive'],
  [all('Disallow:\u00a0/a/'), '2 error lookalike-character'],
  [block('Perplexity\u2011User'), '1 error lookalike-character'],
  ['Disallow: /a/', '1 error rule-before-user-agent'],
  [all('Disallow: /a/ /b/'), '2 error several-on-one-line'],
  ['User-agent: * Disallow: /a/', '1 error several-on-one-line'],
  [block('GPTBot,CCBot'), '1 error several-on-one-line'],
  [block('*bot'), '1 warning misread-name'],
  [all('Disallow: /#top'), '2 warning fragment-in-path'],
  [all('Crawl-delay: soon'), '2 warning unreadable-value'],
  [all('Content-Signal: ai-train=false'), '2 warning unreadable-signal'],
  [all('Content-Usage: train-ai=no, search=y'), '2 warning unreadable-signal'],
  [{ '/robots.txt': Buffer.from(WORDPRESS, 'utf16le') }, '0 error wrong-encoding'],
  [{ '/robots.txt': Buffer.from(all('Disallow: /é/'), 'latin1') }, '2 warning wrong-encoding'],
  [{ '/robots.txt': 503 }, '0 error wrong-status'],
  [{ '/robots.txt': '<!doctype html><p>Hello' }, '0 warning wrong-type'],
  [{ '/robots.txt': `${'#'.repeat(600_000)}\n` }, '1 warning too-large'],
  [{}, '0 note no-robots-txt'],
  ['', '0 note empty-file'],
  [{ '/.well-known/tdmrep.json': '{}' }, '0 error unreadable-tdmrep'],
  [
    { '/robots.txt': block('GPTBot'), '/ai.robots.txt': 'User-agent: GPTBot\nAI-Allow: /' },
    '2 warning files-disagree',
  ],
  [
    { '/robots.txt': 'User-agent: GPTBot\nAllow: /', '/ai.robots.txt': all('AI-Disallow: /') },
    '2 warning files-disagree',
  ],
  [{ '/robots.txt': WORDPRESS, '/ai.robots.txt': all('AI-Disallow: /') }, '2 note files-disagree'],
])('a fault is found at its line (%#)', async (files, expected) => {
  const found = await brief(files)
  expect(found).toContain(expected)
  // A fragment's rule does close the whole site.
  const others = found.filter((each) => each !== expected && !each.includes(' note '))
  expect(others).toEqual(expected.includes('fragment') ? ['2 warning search-engines-blocked'] : [])
})

test.each([
  ['Disallow: /café au lait/', 'unencoded-path', '"Disallow: /caf%C3%A9%20au%20lait/"'],
  ['Disallow: admin/', 'missing-slash', '"Disallow: /admin/"'],
  ['Disallow: https://example.org/a/', 'full-url-as-path', '"Disallow: /a/"'],
  ['Disallow: https://shop.example.org/', 'full-url-as-path', 'Delete the line'],
  ['Alow: /a/', 'unknown-directive', '"Allow: /a/"'],
  ['Request-rate: 2/1m', 'request-rate', 'Crawl-delay: 30'],
])('%s comes with its fix', async (rule, code, fix) => {
  expect(await findings(all(rule))).toMatchObject([{ code, fix: expect.stringContaining(fix) }])
})

test.each([
  WORDPRESS,
  `\ufeff${WORDPRESS.replaceAll('\n', ' \r').toLowerCase()}`,
  CLOUDFLARE + WORDPRESS,
  `${WORDPRESS}User-agent: Mediapartners-Google\nDisallow:\n`,
  'User-agent: Lipperhey Spider\nUser-agent: ChatGPT Agent\nDisallow: /a/',
  { '/robots.txt': WORDPRESS, '/ai.robots.txt': all('AI-Allow: /'), '/ai.txt': all('Disallow: *.jpg') },
])('an ordinary file has no findings (%#)', async (files) => {
  expect(await brief(files)).toEqual([])
})

test('a copied AI block list gets notes at most', async () => {
  expect(await failing(WORDPRESS + block('GPTBot ClaudeBot Applebot facebookexternalhit PetalBot'))).toEqual(
    [],
  )
})

test.each(PRESET_NAMES)('what generate writes for %s passes', async (preset) => {
  for (const files of [{}, WORDPRESS]) {
    const { policy, publisher } = await open(files, { preset })
    const robots = publishRobots(policy, publisher.audience, false).bytes
    expect(await failing({ '/robots.txt': robots })).toEqual([])
    const ai = writeAiRobots(policy, publisher.audience)
    expect(await failing({ '/robots.txt': robots, '/ai.robots.txt': ai }, { preset })).toEqual([])
  }
})

test('a config is held against the files', async () => {
  expect(await brief('User-agent: GPTBot\nAllow: /', { preset: 'no-training' })).toEqual([
    '2 warning cannot-publish',
  ])
  const limits = { agents: { 'Google-Extended': { rate: '1/s' } } }
  expect(await findings(WORDPRESS, { limits })).toMatchObject([
    { file: 'gate.yaml', code: 'control-token-as-crawler' },
  ])
})

test('repeats are folded', async () => {
  expect(await findings(all('Disallow: a\nDisallow: b\nDisallow: c'))).toMatchObject([
    { line: 2, alsoAt: [3, 4] },
  ])
})

test('the manual lists every code with its severity, and no other', () => {
  const manual = readFileSync(new URL('../../docs/lint.md', import.meta.url), 'utf8')
  const rows = [...manual.matchAll(/^\| `([a-z-]+)` +\| (error|warning|note)/gm)]
  expect(Object.fromEntries(rows.map((row) => row.slice(1)))).toEqual(CODES)
})
