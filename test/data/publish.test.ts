import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { PRESET_NAMES } from '../../src/config/preset.js'
import { UA } from '../support/agents.js'
import { gateOver } from '../support/gate.js'
import { readAsGoogle } from '../support/google-reading.js'
import { brokenPromises } from '../support/publishing.js'
import { dataPath, readJsonLines } from '../support/shared-data.js'

const probes = readJsonLines('real-robots-expected.jsonl')
const files = readJsonLines('real-robots-index.jsonl').map(({ file }) => ({
  file,
  bytes: readFileSync(dataPath('real-robots', file)),
  probes: probes.filter((probe) => probe.file === file),
}))
const AI_FILE = 'User-agent: *\nAI-Disallow: /a\nAI-Disallow: /*s\nAI-Allow: /articles/'

test("the tests' own reading of Google's parser agrees with the real one", () => {
  const wrong = files.flatMap(({ bytes, probes }) => {
    const google = readAsGoogle(bytes)
    return probes.filter(({ agent, path, allowed }) => google.check(agent, path).allowed !== allowed)
  })
  expect(wrong).toEqual([])
})

test.each([...PRESET_NAMES.map((preset) => [preset, 404]), [undefined, AI_FILE]])(
  'preset %s keeps its promise on every real file',
  async (preset, ai) => {
    const gate = gateOver({ '/ai.robots.txt': ai }, { preset })
    const broken = []
    for (const { file, bytes, probes } of files) {
      gate.files['/robots.txt'] = bytes
      gate.advance(60_000)
      const published = (await gate.decide(UA.gptbot, '/robots.txt')).reply.body
      // An HTML page in its place is no file.
      const isPage = (await gate.gate.load('example.org')).files.robots.state === 'absent'
      const tokens = new Set([
        'Googlebot',
        'GPTBot',
        'ChatGPT-User',
        'Unnamed',
        ...probes.map(({ agent }) => agent),
      ])
      const paths = new Set(['/', ...probes.map(({ path }) => path)])
      broken.push(
        ...brokenPromises(isPage ? Buffer.alloc(0) : bytes, published, tokens, paths).map(
          (each) => `${file} ${each}`,
        ),
      )
    }
    expect(files).toHaveLength(283)
    expect(broken).toEqual([])
  },
)
