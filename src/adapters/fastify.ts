import type { FastifyPluginAsync } from 'fastify'
import type { Verdict } from '../gate/create-gate.js'
import type { GateOptions } from '../gate/options.js'
import { AppGate, send } from './app-gate.js'

export type { GateOptions, Verdict }

declare module 'fastify' {
  interface FastifyRequest {
    /** What robotgate made of this request. */
    robotgate: Verdict | undefined
  }
}

/**
 * Guards the context that registers it, and every context inside that one.
 *
 * @example
 * await app.register(robotgate, { robots: './public' })
 */
const robotgate: FastifyPluginAsync<GateOptions> = async (app, options) => {
  const gate = new AppGate(options)
  app.addHook('onClose', () => gate.close())
  if (!app.hasRequestDecorator('robotgate')) app.decorateRequest('robotgate', undefined)
  app.addHook('onRequest', (request, fastifyReply, done) => {
    gate.hear(request.raw, fastifyReply.raw, request.originalUrl, ({ verdict, reply }) => {
      request.robotgate = verdict
      // Past the onSend hooks, where a session plugin would put a cookie on robots.txt.
      if (reply && !fastifyReply.sent) send(fastifyReply.hijack().raw, reply)
      done()
    })
  })
}

// What fastify-plugin would set. Without the first, the hook would guard only the plugin's own, empty context.
Object.assign(robotgate, {
  [Symbol.for('skip-override')]: true,
  [Symbol.for('fastify.display-name')]: 'robotgate',
  [Symbol.for('plugin-meta')]: { name: 'robotgate', fastify: '5.x' },
})

export default robotgate
