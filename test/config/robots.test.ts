import { expect, test } from 'vitest'
import { configFrom } from '../../src/config/load.js'

test('a blank robots: is a mistake, not the current folder', () => {
  expect(() => configFrom({ robots: ' ' })).toThrow('robots: is empty')
})
