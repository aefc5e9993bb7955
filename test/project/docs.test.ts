import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { createProgram } from '../../src/cli/program.js'
import { allKeys } from '../../src/config/keys.js'
import { ROOT } from '../support/cli.js'

const read = (file) => readFileSync(join(ROOT, file), 'utf8')
const pages = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
]
const everything = pages.map(read).join('\n')
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found)

test('the config reference lists every key, and none that does not exist', () => {
  const table = read('docs/configuration.md').split('## Keys')[1].split('\n## ')[0]
  const listed = captures(table, /^\|([^|]*)/gm).flatMap((cell) => captures(cell, /`([\w.]+)`/g))
  const keys = allKeys().map((path) => path.join('.'))
  const isCovered = (key) =>
    listed.some((each) => `${key}.`.startsWith(`${each}.`) || each.startsWith(`${key}.`))
  expect(keys.filter((key) => !isCovered(key))).toEqual([])
  expect(listed.filter((key) => !keys.includes(key))).toEqual([])
})

test('the README shows every command, and the docs every flag', () => {
  const program = createProgram()
  const shown = captures(read('README.md'), /^\| `robotgate ([a-z]+)/gm)
  expect(shown.sort()).toEqual(program.commands.map((command) => command.name()).sort())
  const flags = [program, ...program.commands].flatMap(({ options }) => options.map(({ long }) => long))
  expect(flags.filter((flag) => flag !== '--version' && !everything.includes(flag))).toEqual([])
  const used = captures(everything, /^(?:robotgate|npm start --) ([^#|\n]*)/gm).flatMap((line) =>
    captures(line, / (--[a-z-]+)/g),
  )
  expect(used.filter((flag) => !flags.includes(flag))).toEqual([])
})

test('every npm script that the docs name exists', () => {
  const { scripts } = JSON.parse(read('package.json'))
  expect(captures(everything, /npm run (?:-s )?([\w:]+)/g).filter((name) => !scripts[name])).toEqual([])
})

test.each(pages)('the links in %s lead somewhere', (page) => {
  const anchorsOf = (text) =>
    captures(text, /^#+ (.*)/gm).map((title) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const broken = captures(read(page), /\]\((?!https?:)([^)]+)\)/g).filter((link) => {
    const [file, anchor] = link.split('#')
    const target = file ? join(dirname(page), file) : page
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(read(target)).includes(anchor))
  })
  expect(broken).toEqual([])
})
