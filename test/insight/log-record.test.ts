import { expect, test } from 'vitest'
import { decisionRecord, isLogged } from '../../src/insight/log-record.js'
import { readableLine } from '../../src/insight/terminal.js'
import { UA } from '../support/agents.js'
import { gateOver } from '../support/gate.js'

const recordOf = async (...request) => decisionRecord(await gateOver().decide(...request), 200, 0)

test.each([
  [UA.gptbot, '/a?page=2&sort=new&all', '/a?page=2&sort=new&all'],
  [
    UA.gptbot,
    '/a?api_key=1&access_token=2&X-Amz-Signature=3&code=4',
    '/a?api_key=***&access_token=***&X-Amz-Signature=***&code=***',
  ],
  [
    UA.gptbot,
    `/a?t=eyJhbGci&u=${'a1'.repeat(16)}&next=%2Fb%3Ft%3D1&to=a%40b.example`,
    '/a?t=***&u=***&next=***&to=***',
  ],
  [UA.assistant, '/a?q=my+illness&page=2', '/a?q&page'],
  [UA.chrome, '/a?q=1&9f8e7d#access_token=1', '/a?q&***'],
  [UA.curl, 'http://me:secret@example.org/a', '/a'],
])('for %s, %s is logged as %s', async (agent, target, path) => {
  expect((await recordOf(agent, target)).path).toBe(path)
})

test('only the host of a referrer is kept', async () => {
  const record = await recordOf(UA.chrome, '/', { headers: { referer: 'https://chat.example/c/secret?x=1' } })
  expect(record.referrerHost).toBe('chat.example')
})

test('bots means refusals, crawlers and AI agents', async () => {
  const gate = gateOver({}, { block: { kinds: ['preview'] } })
  const logged = async (level) => {
    const names = ['chrome', 'curl', 'feed', 'monitor', 'preview', 'agent', 'googlebot']
    const decisions = await Promise.all(names.map((name) => gate.decide(UA[name])))
    return names.filter((_, index) => isLogged(level, decisions[index])).join(' ')
  }
  expect(await logged('none')).toBe('')
  expect(await logged('refused')).toBe('preview')
  expect(await logged('bots')).toBe('preview agent googlebot')
  expect(await logged('all')).toBe('chrome curl feed monitor preview agent googlebot')
})

test('a path cannot drive the terminal', async () => {
  const line = readableLine(await recordOf(UA.gptbot, '/\x1b[2J\x9b\u202e'), new Date())
  expect(line).toContain('GET /\\u001b[2J\\u009b\\u202e')
})

test('a readable line fits its terminal, and keeps its rule', async () => {
  const decision = await gateOver({ '/robots.txt': 'User-agent: *\nDisallow: /' }).decide(
    UA.gptbot,
    `/${'a'.repeat(60)}`,
  )
  const lineAt = (width) => readableLine(decisionRecord(decision, 403, 0), new Date(), width)
  expect(lineAt(80)).toHaveLength(80)
  expect(lineAt(80)).toMatch(/403 deny +GPTBot +GET \/a+… +robots.txt:2$/)
  expect(lineAt(160)).toMatch(/a{60} +robots.txt:2 +198.51.100.1$/)
})
