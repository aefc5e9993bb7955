import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { MAX_UNWRITTEN } from '../log-sink.js'

const GZIP_MARK = 0x1f
const NEWLINE = 10

/** The bytes, unpacked if they are gzipped. Standard input has no name to tell by. */
export async function* unpacked(source: AsyncGenerator<Buffer>): AsyncGenerator<Buffer> {
  const first = await source.next()
  if (first.done) return
  async function* whole(): AsyncGenerator<Buffer> {
    yield first.value
    yield* source
  }
  // An error reaches the reader through the last stream.
  yield* first.value[0] === GZIP_MARK
    ? pipeline(whole, createGunzip({ chunkSize: 65_536 }), () => {})
    : whole()
}

/** The lines of each chunk. Each is decoded by itself, or a name kept from it would keep the whole chunk in memory. */
export async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let unfinished: Buffer[] = []
  let unfinishedBytes = 0
  for await (const chunk of chunks) {
    const lines: string[] = []
    let start = 0
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      if (start > 0) lines.push(chunk.toString('utf8', start, end))
      else lines.push(Buffer.concat([...unfinished, chunk.subarray(0, end)]).toString())
      start = end + 1
    }
    if (start > 0) [unfinished, unfinishedBytes] = [[], 0]
    // The gate writes no longer line, so the rest of this one can go.
    if (unfinishedBytes < MAX_UNWRITTEN) unfinished.push(chunk.subarray(start))
    unfinishedBytes += chunk.length - start
    yield lines
  }
  yield [Buffer.concat(unfinished).toString()]
}
