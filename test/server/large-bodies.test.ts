import { createHash, randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { request } from 'node:http'
import { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { startOrigin } from '../support/http.js'
import { startRelayTo } from '../support/wire.js'

const BLOCK = randomBytes(1_000_000)
const BLOCKS = 200
/** The kernel's buffers on two connections hold far less. */
const MAX_BLOCKS_IN_FLIGHT = 60

/** Pours 200 MB into `sink`. Nothing reads until the flow has stopped, which shows what lies in between. */
async function expectBoundedTransfer(sink, arriving) {
  const [sent, received] = [createHash('sha1'), createHash('sha1')]
  let poured = 0
  function* blocks() {
    for (; poured < BLOCKS; poured++) {
      sent.update(BLOCK)
      yield BLOCK
    }
  }
  Readable.from(blocks(), { objectMode: false }).pipe(sink)
  const source = await arriving
  for (let before = -1; before !== poured; await sleep(150)) before = poured
  expect(poured).toBeLessThan(MAX_BLOCKS_IN_FLIGHT)
  for await (const chunk of source) received.update(chunk)
  expect([poured, received.digest('hex')]).toEqual([BLOCKS, sent.digest('hex')])
}

async function start(options) {
  const origin = await startOrigin({}, () => {})
  const { url } = await startRelayTo(origin.url)
  return { arrived: once(origin.server, 'request'), outgoing: request(url, { agent: false, ...options }) }
}

test('a 200 MB upload arrives whole, at the pace of the origin', async () => {
  const headers = { 'Content-Length': BLOCKS * BLOCK.length }
  const { arrived, outgoing } = await start({ method: 'PUT', headers })
  await expectBoundedTransfer(
    outgoing,
    arrived.then(([incoming]) => incoming),
  )
  ;(await arrived)[1].end()
  expect((await once(outgoing, 'response'))[0].statusCode).toBe(200)
})

test('a 200 MB download arrives whole, at the pace of the client', async () => {
  const { arrived, outgoing } = await start({})
  const answered = once(outgoing.end(), 'response').then(([incoming]) => incoming)
  await expectBoundedTransfer((await arrived)[1], answered)
})
