import { expect, test } from 'vitest'
import { fieldName, headersOf, REWRITTEN } from '../../src/server/fields.js'

test('names that share a slot keep their own meaning', () => {
  // The slot does not depend on the second character.
  for (const name of ['X-Forwarded-For', 'XxForwarded-For', 'X-Forwarded-For']) {
    expect(fieldName(name)).toEqual({
      written: name,
      lower: name.toLowerCase(),
      traits: name[1] === '-' ? REWRITTEN : 0,
    })
  }
})

test('repeated fields are joined, in any case and under any name', () => {
  const raw = ['User-Agent', 'a', 'Cookie', 'b=1', 'user-agent', 'c', 'COOKIE', 'd=2']
  expect(headersOf([...raw, 'Constructor', 'e', '__proto__', 'f'])).toEqual({
    'user-agent': 'a, c',
    cookie: 'b=1; d=2',
    constructor: 'e',
  })
})
