import { setImmediate as tick } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { LogSink, MAX_UNWRITTEN } from '../../src/insight/log-sink.js'

/** A sink over an output that takes `room` more bytes and then fails with `code`. */
function sinkWith(room, code) {
  const state = { room, text: '', dropped: 0, recoveries: 0 }
  const output = {
    async write(bytes) {
      if (state.room === 0) throw Object.assign(new Error(code), { code })
      const taken = Math.min(state.room, bytes.length)
      state.room -= taken
      state.text += bytes.subarray(0, taken)
      return taken
    },
    close() {},
  }
  const sink = new LogSink(output, {
    dropped(lines) {
      state.dropped += lines
    },
    recovered: () => state.recoveries++,
  })
  return Object.assign(state, { sink })
}

test('a full disk drops and counts lines, and whole lines follow once there is room', async () => {
  const disk = sinkWith(6, 'ENOSPC')
  for (const line of ['one\n', 'two\n', 'three\n']) disk.sink.write(line)
  await tick()
  disk.sink.write('four\n')
  await tick()
  disk.room = 100
  disk.sink.write('five\n')
  await disk.sink.close()
  expect(disk).toMatchObject({ text: 'one\ntw\nfive\n', dropped: 3, recoveries: 1 })
})

test('a stalled pipe holds a bounded backlog, which it gets when it moves again', async () => {
  const pipe = sinkWith(0, 'EAGAIN')
  const line = `${'x'.repeat(MAX_UNWRITTEN / 8 - 1)}\n`
  for (let count = 0; count < 20; count++) pipe.sink.write(line)
  expect(pipe.dropped).toBe(12)
  pipe.room = Number.POSITIVE_INFINITY
  await vi.waitFor(() => expect(pipe.text.length).toBe(MAX_UNWRITTEN), 10_000)
  expect(pipe.recoveries).toBe(1)
})

test('closing gives up on a stalled pipe and counts what it held', async () => {
  const pipe = sinkWith(4, 'EAGAIN')
  for (const line of ['one\n', 'two\n', 'three\n']) pipe.sink.write(line)
  await pipe.sink.close()
  expect(pipe).toMatchObject({ text: 'one\n', dropped: 2 })
})
