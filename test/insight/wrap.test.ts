import { expect, test } from 'vitest'
import { wrapped, wrappedLine } from '../../src/insight/wrap.js'

const TERMINAL = { isTTY: true, columns: 24 }
const WARNING = '\x1b[33mWarning:\x1b[39m'

test.each([
  ['a message', 'one two three four five six', 'one two three four five\n  six'],
  ['a row', '  Preset   one two three four', '  Preset   one two three\n           four'],
  ['a row with no label', '           one two three four', '           one two three\n           four'],
  ['a coloured prefix', `${WARNING} one two three four`, `${WARNING} one two three\n         four`],
  ['a long word', 'Note: http://example.org/a/long/path x', 'Note: http://example.org/a/long/path\n      x'],
  ['short lines', 'one\n\n  two  three', 'one\n\n  two  three'],
])('on a terminal, %s is broken only between words', (_title, text, expected) => {
  expect(wrapped(text, TERMINAL)).toBe(expected)
  expect(wrapped(text, { isTTY: false })).toBe(text)
})

test('a given indent overrules what looks like a label', () => {
  expect(wrappedLine('  Note: one two three four', 20, 2)).toBe('  Note: one two\n  three four')
})
