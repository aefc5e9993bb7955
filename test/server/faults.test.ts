import { expect, test, vi } from 'vitest'
import { UA } from '../support/agents.js'
import { startOrigin } from '../support/http.js'
import { eventually, startRelayTo } from '../support/wire.js'

const BUG = new Error('a secret detail')

function fail() {
  throw BUG
}

async function start() {
  const origin = await startOrigin({ '/drop': (request) => request.socket.destroy() })
  const relay = await startRelayTo(origin.url)
  const { gate, observer } = relay.proxy
  observer.faulted = vi.fn()
  return { relay, gate, observer }
}

const unsendable = (decide) => (facts) => ({ ...decide(facts), client: { kind: 'tool', name: '\n' } })

test.each([
  ['deciding', 'decide', () => fail],
  ['a decision that had to wait', 'decide', () => () => Promise.reject(BUG)],
  ['building the request', 'decide', unsendable],
  ['building the request after a wait', 'decide', (decide) => async (facts) => unsendable(decide)(facts)],
  ['reviewing the response', 'review', () => fail],
])('an exception in %s gives 500, and the next request is served', async (_name, method, broken) => {
  const { relay, gate, observer } = await start()
  const original = gate[method].bind(gate)
  vi.spyOn(gate, method).mockImplementationOnce(broken(original))
  expect(await relay.get('/')).toMatchObject({
    status: 500,
    text: 'The gate failed to handle this request.\n',
  })
  expect(observer.faulted).toHaveBeenCalledOnce()
  expect((await relay.get('/')).text).toBe('page')
})

test.each([
  ['finished', '/', UA.chrome, 200],
  ['finished', '/', UA.gptbot, 403],
  ['originFailed', '/drop', UA.chrome, 502],
])(
  "an exception in the observer's %s does not cost the client its answer",
  async (method, path, agent, status) => {
    const { relay, observer } = await start()
    observer[method] = fail
    expect((await relay.get(path, { agent })).status).toBe(status)
    await eventually(() => expect(observer.faulted).toHaveBeenCalledWith(BUG))
  },
)
