// Each of these took minutes or hours when its cost grew faster than its size.
import { expect, test } from 'vitest'
import { summaryOfSites } from '../../src/cli/summary.js'
import { BLOCK_BEGIN, BLOCK_END, withoutBlock } from '../../src/policy/publish/block.js'
import { HeadParser } from '../../src/policy/usage/page-head.js'
import { hasDirective } from '../../src/policy/usage/page-statement.js'
import { UA } from '../support/agents.js'
import { gateOver } from '../support/gate.js'

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('')

test('a robots directive after a long run of spaces is read', () => {
  expect(hasDirective(`${' '.repeat(100_000)}noai`, 'noai', { tokens: [] })).toBe(true)
})

test('a head that nests without end is given up, with what it said so far', () => {
  const parser = new HeadParser()
  parser.write(Buffer.from(`<head>${'<link><b></b>'.repeat(500)}<meta name=robots content=noai>`))
  parser.write(Buffer.from('<b>'.repeat(100_000) + '</i>'.repeat(50_000)))
  expect(parser).toMatchObject({ finished: true, head: { metas: [['robots', 'noai']] } })
})

test('blocks that begin and never end are left alone', () => {
  const file = Buffer.from(`${BLOCK_END}\n${`${BLOCK_BEGIN.slice(0, 17)}\n`.repeat(110_000)}`)
  expect(withoutBlock(file).equals(file)).toBe(true)
})

test('a rule that ends in a great many stars is published', async () => {
  const gate = gateOver({
    '/robots.txt': `User-agent: *\nAllow: /a${'*'.repeat(200_000)}\n`,
    '/ai.robots.txt': 'User-agent: GPTBot\nDisallow: /b\nAllow: /b/c\n',
  })
  expect(String((await gate.decide(UA.gptbot, '/robots.txt')).reply.body)).toContain('Disallow: /b\n')
})

test.each(['Disallow', 'Allow'])('thousands of groups that %s do not each repeat a large *', async (key) => {
  const robots = `User-agent: *\n${lines(10_000, (index) => `Disallow: /p${index}\n`)}`
  const gate = gateOver({
    '/robots.txt': robots,
    '/ai.robots.txt': lines(5000, (index) => `User-agent: Quux${index}Bot\n${key}: /q${index}\n`),
  })
  expect(String((await gate.decide(UA.gptbot, '/robots.txt')).reply.body) === robots).toBe(true)
})

test('a refused crawler with a great many rules of its own is published', async () => {
  const robots = `User-agent: GPTBot\n${lines(24_000, (index) => `Disallow: /p${index}\n`)}`
  const gate = gateOver({ '/robots.txt': robots }, { block: { agents: ['GPTBot'] } })
  const { body } = (await gate.decide(UA.gptbot, '/robots.txt')).reply
  expect(String(body).slice(robots.length)).toContain('User-agent: GPTBot\nDisallow: /\n')
})

test('the summary at start-up checks only the first 10,000 lines that say something', async () => {
  const robots = `User-agent: *\n${lines(9998, (index) => `# ${index}\nAllow: /${index}\n`)}last\nNoindex: /\n`
  const summary = await summaryOfSites({ byName: new Map([['', gateOver({ '/robots.txt': robots }).gate]]) })
  expect(summary).toContain('"last" is not a directive')
  expect(summary).not.toContain('Noindex')
})
