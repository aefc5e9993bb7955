import type { IncomingMessage } from 'node:http'
import type { Socket } from 'node:net'
import { rawHead } from './headers.js'
import { stopLending } from './read-buffer.js'

/** How long a tunnel may linger after one side has gone. */
const LINGER_MS = 5000

function closeAfterFlush(socket: Socket): void {
  socket.destroySoon()
  socket.setTimeout(LINGER_MS, () => socket.destroy())
}

/** WebSockets, as bytes passed both ways. The origin does the handshake. */
export class Tunnels {
  private readonly clients = new Set<Socket>()

  open(client: Socket, origin: Socket, handshake: IncomingMessage, early: Buffer): void {
    stopLending(origin)
    this.clients.add(client)
    client.setTimeout(0).setKeepAlive(true, 60_000)
    client.write(rawHead(handshake.statusCode, handshake.statusMessage, handshake.rawHeaders))
    if (early.length > 0) client.write(Buffer.from(early))
    origin.once('close', () => closeAfterFlush(client))
    client.once('close', () => {
      this.clients.delete(client)
      closeAfterFlush(origin)
    })
    client.pipe(origin).pipe(client)
  }

  /** A tunnel never finishes by itself, so shutdown does not wait for it. */
  closeAll(): void {
    for (const client of this.clients) closeAfterFlush(client)
  }
}
