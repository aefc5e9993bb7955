import { expect, test } from 'vitest'
import { UA } from '../support/agents.js'
import { gateOver } from '../support/gate.js'

test.each(['//a/private/x', '///a/private/x', '/\\a/private/x', '//a/b/../private/x'])(
  '%s is judged as a URL parser reads it too',
  async (target) => {
    const gate = gateOver({ '/robots.txt': 'User-agent: *\nDisallow: /private/\n' })
    expect(new URL(target, 'http://example.org').pathname).toBe('/private/x')
    expect(await gate.outcome(UA.gptbot, target)).toBe('robots.txt:2')
    expect(await gate.outcome(UA.gptbot, target.replace('private', 'public'))).toBe('allow')
  },
)
