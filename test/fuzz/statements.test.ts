import { validateHeaderValue } from 'node:http'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { addLabels, pairsOf } from '../../src/gate/app-headers.js'
import {
  readContentSignal,
  readContentUsage,
  writeContentSignal,
  writeContentUsage,
} from '../../src/policy/usage/dialects.js'
import { HeadParser } from '../../src/policy/usage/page-head.js'
import { UA } from '../support/agents.js'
import { gateOver } from '../support/gate.js'

const seeded = { seed: 8941, numRuns: 500 }
const noise = fc.string({ unit: 'binary', maxLength: 3 })
const textOf = (...pieces) =>
  fc.string({ unit: fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 5 }, noise), maxLength: 25 })
const wishes = fc.record(
  { search: fc.boolean(), input: fc.boolean(), training: fc.boolean() },
  { requiredKeys: [], noNullPrototype: true },
)
const value = textOf(
  ...'/ * $ % = , ; " \0 \x7f ai-train train-ai ai-input no n yes https://a.example/ noai none'.split(' '),
  ' ',
)
const KEYS =
  'User-agent Allow Disallow AI-Disallow AI-License AI-Attribution License Crawl-delay Content-Signal Content-Usage'
const file = fc
  .array(fc.tuple(fc.constantFrom(...KEYS.split(' ')), value))
  .map((lines) => `User-agent: *\n${lines.map((line) => line.join(': ')).join('\n')}`)
const page = textOf(
  ...'<head> </head> <body> <noscript> </noscript> <!-- --> <title> </title> <p> "> </script> é &amp; &#0;'.split(
    ' ',
  ),
  '<meta name="copyright" content="',
  '<meta name=robots content=noai>',
  '<script type="application/ld+json">',
  '{"aiUsagePolicy":["none",1]}',
)

function headOf(...chunks) {
  const parser = new HeadParser()
  for (const chunk of chunks) parser.write(chunk)
  return parser.head
}

test('a signal reads back as it was written', () => {
  fc.assert(
    fc.property(wishes, (said) => {
      expect(readContentSignal(writeContentSignal(said).toUpperCase())).toEqual(said)
      expect(readContentUsage(writeContentUsage(said))).toEqual(said)
    }),
    seeded,
  )
})

test('nothing around a Content-Signal no undoes it', () => {
  fc.assert(
    fc.property(value, value, (before, after) => {
      expect(readContentSignal(`${before}, ai-train=no, ${after}`).training).toBe(false)
    }),
    seeded,
  )
})

test('a head reads the same wherever its bytes are cut', () => {
  fc.assert(
    fc.property(page, fc.nat(), (text, cut) => {
      const bytes = Buffer.from(`${text}</script><body>`)
      const at = cut % bytes.length
      expect(headOf(bytes.subarray(0, at), bytes.subarray(at))).toEqual(headOf(bytes))
    }),
    seeded,
  )
})

test('no file, page or request makes a header that cannot be sent, or refuses a person', async () => {
  const gate = gateOver({}, { limits: { other: 'off' } })
  const agent = fc.oneof(
    fc.constantFrom(UA.gptbot, UA.agent, UA.unlisted),
    textOf('Bot', '/1.0', 'AI', '(', ' '),
  )
  await fc.assert(
    fc.asyncProperty(file, file, page, value, agent, async (robots, ai, html, text, userAgent) => {
      Object.assign(gate.files, {
        '/robots.txt': robots,
        '/ai.robots.txt': ai,
        '/ai.txt': ai,
        '/.well-known/tdmrep.json': JSON.stringify([{ location: text, 'tdm-reservation': 1 }, text, null]),
      })
      gate.advance(60_000)
      await gate.gate.load('example.org')
      const decision = await gate.decide(userAgent, `/${text}`)
      const headers = { 'content-usage': text, 'content-signal': text, 'x-robots-tag': text }
      const added = decision.reply ? [] : gate.gate.review(decision, { headers }, headOf(Buffer.from(html)))
      const sent = [
        ...pairsOf(addLabels([...added], decision)),
        ...Object.entries(decision.reply?.headers ?? {}),
      ]
      for (const [name, content] of sent) validateHeaderValue(name, content)
      expect(await gate.outcome(UA.chrome, `/${text}`)).toBe('allow')
    }),
    seeded,
  )
})
