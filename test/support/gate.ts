import { configFrom } from '../../src/config/load.js'
import { Gate } from '../../src/gate/gate.js'

const EPOCH = Date.UTC(2026, 0, 1)

/**
 * A gate with no sockets and a clock that stands still until `advance`. `files` maps a path to its text or
 * status, and may be changed later.
 */
export function gateOver(files = {}, options = {}, environment = {}) {
  let now = 0
  const fetches = []
  const source = {
    perHost: true,
    async fetch(path, site) {
      fetches.push({ path, ...site })
      const entry = files[path] ?? 404
      const file = typeof entry === 'function' ? await entry(site) : entry
      return typeof file === 'number'
        ? { status: file, body: Buffer.alloc(0) }
        : { status: 200, body: Buffer.from(file) }
    },
  }
  const gate = new Gate(configFrom({ offline: true, ...options }), source, {
    clock: () => now,
    now: () => EPOCH + now,
    ...environment,
  })
  const decide = async (
    agent,
    target = '/',
    { method = 'GET', peer = '198.51.100.1', headers, ...facts } = {},
  ) =>
    gate.decide({
      method,
      target,
      peer,
      headers: { host: 'example.org', 'user-agent': agent, ...headers },
      ...facts,
    })
  return {
    gate,
    files,
    fetches,
    decide,
    /** The rule that refuses the request, or "allow". */
    async outcome(...request) {
      const { action, rule } = await decide(...request)
      return action === 'allow' ? action : rule
    },
    /** How many of `count` such requests are allowed. `how` may depend on the request's number. */
    async admitted(count, agent, target, how) {
      let allowed = 0
      for (let index = 0; index < count; index++) {
        const { action } = await decide(agent, target, typeof how === 'function' ? how(index) : how)
        if (action === 'allow') allowed++
      }
      return allowed
    },
    advance(ms) {
      now += ms
    },
  }
}
