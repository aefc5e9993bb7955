import { describe, expect, test } from 'vitest'
import { UA } from '../support/agents.js'
import { runCli } from '../support/cli.js'
import { startSite } from '../support/proxy.js'

const CLIENTS = [
  'gptbot',
  'claudebot',
  'aiSearch',
  'assistant',
  'agent',
  'googlebot',
  'ahrefs',
  'unlisted',
  'chrome',
]
const TRAINING = 'gptbot claudebot'
const robots = (...lines) => ({ '/robots.txt': ['User-agent: *', ...lines].join('\n') })

async function refusedAt({ get }, path) {
  const responses = await Promise.all(CLIENTS.map((name) => get(path, { agent: UA[name] })))
  return CLIENTS.filter((_, index) => responses[index].status !== 200).join(' ')
}

test.each([
  ['Content-Signal', robots('Content-Signal: /paid/ search=yes, ai-train=no'), 'robots.txt:2'],
  ['Content-Usage', robots('Allow: /', 'Content-Usage: /paid/ train-ai=n'), 'robots.txt:3'],
  [
    'the training group',
    { '/robots.txt': 'User-agent: __usage_ai-training\nDisallow: /paid/' },
    'robots.txt:2',
  ],
  ['ai.txt', { '/ai.txt': 'User-Agent: *\nAllow: /free/\nDisallow: /' }, 'ai.txt:3'],
  [
    'TDMRep',
    {
      '/.well-known/tdmrep.json':
        '[\n{"location": "/free/", "tdm-reservation": 0},\n{"location": "/", "tdm-reservation": 1}\n]',
    },
    'tdmrep.json:3',
  ],
])('%s refuses training on its paths, and explain cites the same line', async (_name, routes, rule) => {
  const site = await startSite(routes)
  expect(await refusedAt(site, '/paid/a')).toBe(TRAINING)
  expect(await refusedAt(site, '/free/../paid/a')).toBe(TRAINING)
  expect(await refusedAt(site, '/free/a')).toBe('')
  expect((await site.get('/paid/a', { agent: UA.gptbot })).rule).toBe(rule)
  const { stdout } = await runCli(['explain', site.origin.url, '/paid/a', '--agent', UA.gptbot, '--json'])
  expect(JSON.parse(stdout)).toMatchObject({
    rule,
    reasons: ['no-training'],
    text: expect.stringMatching(/\//),
  })
  expect(await refusedAt(await startSite(routes, { signals: false }), '/paid/a')).toBe('')
})

describe('each use refuses its own kinds', () => {
  test.each([
    [['Content-Signal: ai-input=no'], 'assistant agent'],
    [['Content-Signal: search=no'], ''],
    [['content-signal:SEARCH = No ,AI-Input=NO'], 'aiSearch assistant agent'],
    [
      ['Content-Signal: search=no', 'Content-Usage: ai-use=n, train-ai=n'],
      `${TRAINING} aiSearch assistant agent`,
    ],
    [['Content-Signal: ai-train=partially, use=reference'], ''],
    [['Content-Signal: ai-train=yes', 'Content-Signal: / ai-train=no'], TRAINING],
    [['Content-Signal: ai-train=no', 'Content-Signal: /a ai-train=yes'], ''],
    [['Content-Signal: ai-train=no', 'Content-Signal: /a search=yes'], TRAINING],
    [['Content-Usage: train-ai=n', 'Content-Usage: /a search=y'], ''],
    [['Content-Usage: train-ai=y', 'Content-Usage: train-ai=n'], TRAINING],
    [['Content-Usage: train-ai=n, train-ai=y'], ''],
    [['Content-Usage: train-ai=no', 'Content-Usage: ai-use="n"', 'Content-Usage: Search=y, train-ai=n'], ''],
    [['Content-Signal: ai-train=yes', 'Content-Usage: train-ai=n'], TRAINING],
    [['Content-Signal: ai-train=no', 'User-agent: GPTBot', 'Allow: /'], 'claudebot'],
    [
      ['Allow: /', 'User-agent: __usage_ai-training', 'Disallow: /', 'User-agent: ClaudeBot', 'Allow: /'],
      'gptbot',
    ],
  ])('%j', async (lines, refused) => {
    expect(await refusedAt(await startSite(robots(...lines)), '/a')).toBe(refused)
  })
})

test('llms.txt and a broken tdmrep.json say nothing', async () => {
  const site = await startSite({
    '/llms.txt': 'User-agent: *\nDisallow: /',
    '/.well-known/tdmrep.json': '[null, {',
  })
  expect(await refusedAt(site, '/a')).toBe('')
})

describe('presets', () => {
  test.each([
    ['open', '', undefined],
    ['attribution', '', undefined],
    ['no-training', TRAINING, 'train-ai=n'],
    ['no-bulk', `${TRAINING} ahrefs unlisted`, 'train-ai=n'],
    ['no-ai', `${TRAINING} aiSearch assistant agent`, 'ai-use=n, train-ai=n'],
  ])('%s refuses "%s"', async (preset, refused, usage) => {
    const site = await startSite({}, { preset })
    expect(await refusedAt(site, '/a')).toBe(refused)
    const { headers } = await site.get('/a.pdf', { agent: UA.googlebot })
    expect([headers['content-usage'], headers['tdm-reservation']]).toEqual([usage, usage && '1'])
  })

  test("only add: the site's own refusals stand", async () => {
    const site = await startSite(robots('Content-Signal: ai-train=no'), { preset: 'open' })
    expect(await refusedAt(site, '/a')).toBe(TRAINING)
  })

  test("no-bulk spares the owner's own automation", async () => {
    const { get } = await startSite({}, { preset: 'no-bulk' })
    expect((await get('/', { agent: UA.unlisted, headers: { Authorization: 'Bearer x' } })).status).toBe(200)
  })

  test('change no response in observe mode', async () => {
    const { get } = await startSite({}, { preset: 'no-ai', mode: 'observe' })
    expect((await get('/', { agent: UA.gptbot })).headers['content-usage']).toBeUndefined()
  })
})
