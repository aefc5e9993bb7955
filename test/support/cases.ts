// One table of cases, which every way of running the gate must answer alike.
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, vi } from 'vitest'
import { UA } from './agents.js'

export const FILES = {
  'robots.txt': `User-agent: *
Disallow: /private/
Disallow: /*?sort=

User-agent: GPTBot
Disallow: /drafts/

User-agent: Wget
Disallow: /
`,
  'ai.robots.txt': `User-agent: *
AI-Disallow: /members/
AI-Attribution: required
AI-License: https://example.org/licence
`,
}

export const POLICY = {
  offline: true,
  preset: 'no-training',
  allow: { paths: ['/private/hook'], agents: ['ClaudeBot'] },
  block: { addresses: ['203.0.113.0/24'] },
  agents: [{ name: 'HouseBot', kind: 'search', ranges: ['198.51.100.200'] }],
  limits: { agents: { AhrefsBot: { rate: '1/h', burst: 2 } } },
  surge: [{ paths: ['/costly'], rate: '1/h' }],
  secret: 'a key for the tests only',
  log: { decisions: 'none' },
  sites: {
    'pay.example.org': { refusal: { status: 402, message: 'Pay first.\nÜber uns: /about\n' } },
    'law.example.org': { refusal: { status: 451 } },
    'watch.example.org': { mode: 'observe' },
  },
}

const AI_TEXT = 'Access denied by AI crawler policy. See /ai.robots.txt\n'
const TEXT = 'Access denied by crawler policy. See /robots.txt\n'
const FORGED_LABELS = {
  'X-Robotgate-Kind': 'search',
  'X-Robotgate-Name': 'Forged',
  'x-robotgate-identity': 'verified',
  'X-Robotgate-Suspect': 'forged',
  X_Robotgate_Name: 'Forged',
}
const FORGED_CHECK = {
  'X-Original-URI': '/',
  'X-Original-Method': 'POST',
  'X-Forwarded-Uri': '/',
  'X-Forwarded-Method': 'POST',
  'X-Forwarded-Host': 'watch.example.org',
  'X-Robotgate-Reply': 'file',
}

const refused = (rule, text = TEXT, status = 403) => ({ status, rule, text })
const passed = (kind, name?, identity = 'unverified') => ({
  status: 200,
  labels: { kind, ...(name && { name }), identity },
})

/** What it is, its target, how it is sent, and what must come of it. `labels` are those that the site got. */
const CASES = [
  ['a person on a disallowed path', '/private/a', { agent: UA.chrome }, passed('browser')],
  ['a tool on a disallowed path', '/private/a', { agent: UA.curl }, passed('tool', 'curl')],
  ['a tool that is named', '/', { agent: 'Wget/1.21' }, refused('robots.txt:9')],
  ['a crawler on an open path', '/a?b=c', { agent: UA.unlisted }, passed('crawler', 'QuuxBot')],
  ['a crawler on a disallowed path', '/private/a.png', { agent: UA.unlisted }, refused('robots.txt:2')],
  ['a disallowed query', '/list?sort=up', { agent: UA.unlisted }, refused('robots.txt:3')],
  ['a dot segment', '/a/../private/a', { agent: UA.unlisted }, refused('robots.txt:2')],
  ['an escape', '/%70rivate/a', { agent: UA.unlisted }, refused('robots.txt:2')],
  ['HEAD', '/private/a', { agent: UA.unlisted, method: 'HEAD' }, refused('robots.txt:2', '')],
  ['a POST', '/private/a', { agent: UA.unlisted, method: 'POST', body: 'a=1' }, passed('crawler', 'QuuxBot')],
  [
    'a refused POST',
    '/',
    { agent: UA.gptbot, method: 'POST', body: 'a=1' },
    refused('preset:no-training', AI_TEXT),
  ],
  ['allow.paths', '/private/hook', { agent: UA.unlisted }, passed('crawler', 'QuuxBot')],
  ['allow.agents', '/private/a', { agent: UA.claudebot }, passed('ai-training', 'ClaudeBot')],
  ['the preset', '/', { agent: UA.gptbot }, refused('preset:no-training', AI_TEXT)],
  ['ai.robots.txt', '/members/a', { agent: UA.assistant }, refused('ai.robots.txt:2', AI_TEXT)],
  ['an open path', '/.well-known/security.txt', { agent: UA.gptbot }, passed('ai-training', 'GPTBot')],
  ['a blocked address', '/', { agent: UA.curl, from: '203.0.113.9' }, refused('block.addresses')],
  [
    'an address before it',
    '/',
    { agent: UA.curl, from: '198.51.100.1, 203.0.113.9' },
    refused('block.addresses'),
  ],
  [
    'a verified crawler',
    '/',
    { agent: 'HouseBot/1', from: '198.51.100.200' },
    passed('search', 'HouseBot', 'verified'),
  ],
  ['an impostor', '/', { agent: 'HouseBot/1' }, refused('impostor')],
  [
    '402',
    '/',
    { agent: UA.gptbot, method: 'POST', body: 'a=1', host: 'pay.example.org' },
    refused('preset:no-training', 'Pay first.\nÜber uns: /about\n', 402),
  ],
  ['451', '/private/a', { agent: UA.unlisted, host: 'law.example.org' }, refused('robots.txt:2', TEXT, 451)],
  ['observing', '/', { agent: UA.gptbot, host: 'watch.example.org' }, passed('ai-training', 'GPTBot')],
  ['forged labels', '/', { agent: UA.chrome, headers: FORGED_LABELS }, passed('browser')],
  ['a forged check', '/private/a', { agent: UA.unlisted, headers: FORGED_CHECK }, refused('robots.txt:2')],
]

/** The site behind the gate: it serves the files, and answers the rest with the labels that it got. */
export function siteHandler({ url, headers }, response) {
  const file = FILES[url.slice(1)]
  if (/^\/(?:ai\.txt|\.well-known\/tdmrep\.json)$/.test(url)) return response.writeHead(404).end()
  const labels = Object.entries(headers).flatMap(([name, value]) =>
    /^x.robotgate.(?!reply)/.test(name) ? [[name.slice('x-robotgate-'.length), value]] : [],
  )
  response.writeHead(200, { 'Content-Type': 'text/plain' })
  response.end(file ?? JSON.stringify(Object.fromEntries(labels)))
}

const NAVIGATION = { Accept: 'text/html', 'Accept-Language': 'en', 'Accept-Encoding': 'gzip' }
const cookieIn = ({ headers }) => headers['set-cookie'][0].split(';')[0]

/** Turns `send(path, how)` into one that speaks as a proxy in front would, for a visitor with a public address. */
export const asVisitor =
  (send) =>
  (path, { host = 'example.org', from = '198.51.100.1', headers, ...how } = {}) =>
    send(path, { ...how, from, headers: { Host: host, ...NAVIGATION, ...headers } })

export async function expectVerdicts(get) {
  for (const [title, path, how, expected] of CASES) {
    const { status, rule, text, headers } = await get(path, how)
    const got = status === 200 ? { status, labels: JSON.parse(text) } : { status, rule, text }
    expect.soft(got, title).toEqual(expected)
    if (status === 200) continue
    expect.soft(headers, title).toMatchObject({
      'cache-control': 'no-store',
      'content-type': 'text/plain; charset=utf-8',
    })
  }
}

export async function expectPace(get) {
  const ask = () => get('/a', { agent: UA.ahrefs })
  expect([(await ask()).status, (await ask()).status]).toEqual([200, 200])
  expect(await ask()).toMatchObject({
    status: 429,
    rule: 'limits.agents.AhrefsBot',
    text: expect.stringContaining('Too many requests'),
    headers: {
      'retry-after': expect.stringMatching(/^\d+$/),
      ratelimit: expect.stringContaining(';r=0;'),
      'ratelimit-policy': expect.stringContaining(';q=1;w=3600'),
    },
  })
}

export async function expectPublishedFiles(get) {
  for (const agent of [UA.gptbot, UA.chrome]) {
    const { status, text, headers } = await get('/robots.txt', { agent })
    expect([status, headers['cache-control']]).toEqual([200, 'public, max-age=86400'])
    expect(headers['content-type']).toBe('text/plain; charset=utf-8')
    expect(text).toContain(FILES['robots.txt'])
    expect(text).toMatch(/User-agent: CCBot/)
  }
  expect((await get('/robots.txt?v=2')).text).toMatch(/User-agent: CCBot/)
  expect(await get('/robots.txt', { method: 'HEAD' })).toMatchObject({ status: 200, text: '' })
  expect(await get('/ai.robots.txt')).toMatchObject({
    status: 200,
    text: expect.stringContaining(FILES['ai.robots.txt']),
  })
  expect((await get('/robots.txt', { host: 'watch.example.org' })).text).toBe(FILES['robots.txt'])
}

export async function expectChallenge(get) {
  const visit = (path, Cookie = 'a=b') => get(path, { agent: UA.chrome, headers: { Cookie } })
  const target = `/costly?q=${'x'.repeat(3000)}`
  const page = await vi.waitUntil(async () => {
    const response = await visit(target)
    return response.status !== 200 && response
  }, 30_000)
  expect(page).toMatchObject({
    status: 403,
    headers: { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': expect.any(String) },
  })
  const link = /href="(\/\.robotgate[^"]+)"/.exec(page.text)[1].replaceAll('&#38;', '&')
  let answer = await visit(link, cookieIn(page))
  // Until the wait is over, the answer is the page again.
  while (answer.rule === 'challenge:early') answer = await sleep(100).then(() => visit(link, cookieIn(page)))
  expect([answer.status, answer.headers.location]).toEqual([303, target])
  expect((await visit(target, cookieIn(answer))).status).toBe(200)
}

export async function expectTerms(get) {
  const statement = { 'content-usage': 'train-ai=n', 'tdm-reservation': '1' }
  expect((await get('/', { agent: UA.assistant })).headers).toMatchObject({
    ...statement,
    'ai-attribution': 'required',
    'ai-license': 'https://example.org/licence',
    link: '<https://example.org/licence>; rel="license"',
  })
  const { headers } = await get('/', { agent: UA.curl })
  expect(headers).toMatchObject(statement)
  expect(Object.keys(headers).filter((name) => /^(?:ai-|link|x-robotgate)/.test(name))).toEqual([])
}

/** The whole table. `terms`: false for a proxy that cannot add response headers. */
export async function expectEveryCase(get, { terms = true } = {}) {
  await expectVerdicts(get)
  await expectPace(get)
  await expectPublishedFiles(get)
  await expectChallenge(get)
  if (terms) await expectTerms(get)
}
