import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { expect, test } from 'vitest'
import { ROOT } from '../support/cli.js'

/** From the top down. A file may import from its own layer and from those after it. */
const LAYERS = [
  'index',
  'cli',
  'server',
  'adapters',
  'crawler',
  'insight',
  'gate',
  'policy',
  'clients',
  'limits',
  'robots',
  'config',
  'version',
]

const SOURCE = join(ROOT, 'src')
const files = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith('.ts'),
)

const depthOf = (file) => LAYERS.indexOf(file.split(sep)[0].replace(/\.[jt]s$/, ''))

/** Imports of every form count: types, re-exports, side effects and `import()`. */
const upwardImports = (file, text) =>
  [...text.matchAll(/\b(?:from|import)\s*\(?\s*['"](\.[^'"]*\.js)['"]/g)]
    .map(([, specifier]) => join(dirname(file), specifier))
    .filter((target) => depthOf(target) < depthOf(file))
    .map((target) => `${file} imports ${target}`)

test('every source file is in a layer', () => {
  expect(files).toContain('index.ts')
  expect(files.filter((file) => depthOf(file) < 0)).toEqual([])
})

test('imports point down and never up', () => {
  expect(files.flatMap((file) => upwardImports(file, readFileSync(join(SOURCE, file), 'utf8')))).toEqual([])
})

test.each([
  "import type {\n  Gate,\n} from '../gate/gate.js'",
  "export * from '../index.js'",
  "import '../cli/main.js'",
  "await import('../server/proxy.js')",
])('%j would be caught in robots/', (text) => {
  expect(upwardImports(join('robots', 'example.ts'), text)).toHaveLength(1)
})
