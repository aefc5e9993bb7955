import type { IncomingMessage } from 'node:http'
import { HeadReader } from '../policy/usage/head-reader.js'
import type { PageHead } from '../policy/usage/page-head.js'

/** Holds a page back until its head has been read. `done` gets the bytes taken, and the rest waits, paused. */
export function holdForHead(incoming: IncomingMessage, done: (head: PageHead, held: Buffer) => void): void {
  const chunks: Buffer[] = []
  const reader = new HeadReader(incoming.headers, (head) => {
    incoming.off('data', take).pause()
    done(head, Buffer.concat(chunks))
  })
  function take(chunk: Buffer): void {
    chunks.push(chunk)
    if (!reader.write(chunk)) incoming.pause()
  }
  incoming.on('data', take).on('end', () => reader.end())
}
