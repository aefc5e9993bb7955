// Node allocates 64 KiB for every read and then copies it to fit. Its HTTP parser copies what it keeps in any
// case, so origin connections can all read into one buffer and lend it to the parser.
import type { Socket } from 'node:net'
import type { Connect } from '../policy/origin-socket.js'

const buffer = Buffer.allocUnsafe(1024 * 1024)
const keepers = new WeakSet<Socket>()

export function connectLending(connect: Connect): Socket {
  const callback = (length: number): boolean => {
    const bytes = buffer.subarray(0, length)
    if (!socket.readableFlowing || socket.readableLength > 0 || keepers.has(socket)) {
      return socket.push(Buffer.from(bytes))
    }
    // Bytes that come unasked would be read as the answer to somebody else's request.
    if (!socket.emit('data', bytes)) socket.destroy()
    return true
  }
  const socket = connect({ onread: { buffer, callback } })
  return socket
}

/** From now on this socket's reader keeps the bytes that it is given, so it gets copies. */
export const stopLending = (socket: Socket): unknown => keepers.add(socket)
