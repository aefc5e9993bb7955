import type { Socket } from 'node:net'
import type { Connect } from '../policy/origin-socket.js'
import { connectLending } from './read-buffer.js'

const MAX_IDLE_SOCKETS = 1024
/** Under the 5 s after which Node and Apache close an idle connection. */
const MAX_IDLE_MS = 4000
/** A request that cannot be sent twice takes only a connection that no origin is about to close. */
const SURELY_OPEN_MS = 500

interface Idle {
  readonly socket: Socket
  readonly since: number
}

function discard(this: Socket): void {
  this.destroy()
}

/** Keep-alive connections to the origin. Unlike http.Agent it knows how long each has been idle. */
export class OriginPool {
  /** Oldest first. */
  private readonly idle: Idle[] = []
  private readonly sweeper = setInterval(() => this.dropIdle(MAX_IDLE_MS - 1000), 1000).unref()
  private closed = false

  constructor(private readonly connect: Connect) {}

  /** An idle connection, if there is one fit for the request. */
  reuse(canRetry: boolean): Socket | undefined {
    for (let newest = this.idle.at(-1); newest; newest = this.idle.at(-1)) {
      if (!canRetry && performance.now() - newest.since > SURELY_OPEN_MS) break
      this.idle.pop()
      const { socket } = newest
      if (socket.writable && socket.readableLength === 0) return socket
      socket.destroy()
    }
    return undefined
  }

  open(): Socket {
    const socket = connectLending(this.connect)
    // Node flushes some heads as text with no encoding, which would turn bytes above 127 into UTF-8.
    socket.setDefaultEncoding('latin1')
    return socket.on('error', discard).on('free', () => this.keep(socket))
  }

  /** Requests in flight finish; their connections close after them. */
  close(): void {
    this.closed = true
    clearInterval(this.sweeper)
    this.dropIdle(-1)
  }

  private keep(socket: Socket): void {
    if (this.closed || this.idle.length >= MAX_IDLE_SOCKETS) socket.destroy()
    else this.idle.push({ socket, since: performance.now() })
  }

  private dropIdle(olderThanMs: number): void {
    const now = performance.now()
    while (this.idle[0] && now - this.idle[0].since > olderThanMs) this.idle.shift()?.socket.destroy()
  }
}
