import { expect, test } from 'vitest'
import { configFrom } from '../../src/config/load.js'

test.each(['GPT\u2011Bot', 'a\nb'])(
  'the name %j in limits.agents, which no header could cite, is refused',
  (name) => {
    expect(() => configFrom({ limits: { agents: { [name]: '1/s' } } })).toThrow(/printable ASCII/)
  },
)

test.each(['*', '/bot/', 'GPTBot|CCBot'])(
  '%s in limits.agents, which would not do what it says, is refused',
  (name) => {
    expect(() => configFrom({ limits: { agents: { [name]: '1/s' } } })).toThrow(/must be one name/)
  },
)
