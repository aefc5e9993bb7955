import { Socket } from 'node:net'

type Done = (error?: Error | null) => void

const PEER_CLOSED: ReadonlySet<string | undefined> = new Set(['EPIPE', 'ECONNRESET'])

const forgiving =
  (done: Done): Done =>
  (error) =>
    done(PEER_CLOSED.has((error as NodeJS.ErrnoException | null | undefined)?.code) ? null : error)

const write: Socket['_write'] = function (this: Socket, chunk, encoding, done) {
  Socket.prototype._write.call(this, chunk, encoding, forgiving(done))
}

const writev: Socket['_writev'] = function (this: Socket, chunks, done) {
  Socket.prototype._writev?.call(this, chunks, forgiving(done))
}

/**
 * An origin that refuses an upload answers and closes. Our next write fails, and Node would destroy the
 * socket with that answer unread. This leaves it to the reading side to find that the connection has ended.
 */
export function readPastWriteErrors(socket: Socket): void {
  socket._write = write
  socket._writev = writev
}
