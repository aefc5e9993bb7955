import { expect, test } from 'vitest'
import { ConfigError, classify, createGate } from '../../src/index.js'
import { UA } from '../support/agents.js'
import { folderWith } from '../support/files.js'

test('createGate decides from a folder', async () => {
  const gate = createGate({
    offline: true,
    robots: folderWith({ 'robots.txt': 'User-agent: *\nDisallow: /a' }),
  })
  expect(await gate.decide({ url: '/a', headers: { 'user-agent': UA.gptbot } })).toMatchObject({
    action: 'deny',
    rule: 'robots.txt:2',
    name: 'GPTBot',
    response: { status: 403 },
  })
  expect(await gate.decide({ url: '/a', headers: { 'user-agent': UA.chrome } })).toMatchObject({
    action: 'allow',
    response: undefined,
  })
})

test('createGate names the mistakes in its options', () => {
  expect(() => createGate({ robot: '.' })).toThrow('robot: unknown key. Did you mean "robots"?')
  expect(() => createGate({})).toThrow(ConfigError)
})

test('classify gives a kind, and a name for anything but a browser', () => {
  expect(classify(UA.gptbot)).toEqual({ kind: 'ai-training', name: 'GPTBot', operator: 'OpenAI' })
  expect(classify(UA.chrome)).toEqual({ kind: 'browser' })
  expect(classify(undefined).kind).toBe('tool')
})
