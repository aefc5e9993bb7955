import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Verdict } from '../gate/create-gate.js'
import type { GateOptions } from '../gate/options.js'
import { AppGate, send } from './app-gate.js'

export type { GateOptions, Verdict }

declare module 'node:http' {
  interface IncomingMessage {
    /** What robotgate made of this request. */
    robotgate?: Verdict | undefined
  }
}

export interface Middleware {
  (request: IncomingMessage & { originalUrl?: string }, response: ServerResponse, next: () => void): void
  /** Writes out the rest of the log, and stops the gate's background work. */
  close(): Promise<void>
}

/**
 * Middleware for Express, Connect and node:http. Throws a ConfigError that lists the mistakes in `options`.
 *
 * @example
 * app.use(robotgate({ robots: './public' }))
 */
export default function robotgate(options: GateOptions): Middleware {
  const gate = new AppGate(options)
  const middleware: Middleware = (request, response, next) => {
    // A mounted router has cut its prefix from `url`.
    gate.hear(request, response, request.originalUrl ?? request.url ?? '/', ({ verdict, reply }) => {
      request.robotgate = verdict
      if (!reply) next()
      // Something such as a time-out may have answered while the gate waited for the files.
      else if (!response.headersSent) send(response, reply)
    })
  }
  middleware.close = () => gate.close()
  return middleware
}
