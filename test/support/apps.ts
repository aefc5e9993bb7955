// The same handler under each framework, behind the gate. Each resolves to `get` and the gate's `close`.
import { createServer } from 'node:http'
import connect from 'connect'
import express from 'express'
import Fastify from 'fastify'
import { onTestFinished } from 'vitest'
import plugin from '../../src/adapters/fastify.js'
import middleware from '../../src/adapters/node.js'
import { listen, send } from './http.js'

const DEFAULTS = { offline: true, trustProxy: ['loopback'], log: { decisions: 'none' } }

const clientOf = (port) => ({ port, get: (path, how?) => send(`http://127.0.0.1:${port}`, path, how) })

/** `build` is given the middleware, and returns the request listener. */
export async function startNodeApp(options, build) {
  const gate = middleware({ ...DEFAULTS, ...options })
  onTestFinished(gate.close)
  return { ...clientOf(await listen(createServer(build(gate)))), close: gate.close }
}

/** `build` is given the instance, and a function that registers the gate on one. */
export async function startFastifyApp(options, build, settings = {}) {
  const app = Fastify({ forceCloseConnections: true, ...settings })
  onTestFinished(() => app.close())
  await build(app, (context) => context.register(plugin, { ...DEFAULTS, ...options }))
  await app.listen({ port: 0, host: '127.0.0.1' })
  return { ...clientOf(app.server.address().port), app, close: () => app.close() }
}

export const APPS = Object.entries({
  'node:http': (options, handler) =>
    startNodeApp(
      options,
      (gate) => (request, response) => gate(request, response, () => handler(request, response)),
    ),
  Express: (options, handler) =>
    startNodeApp(options, (gate) =>
      express().use(gate, (request, response) => void handler(request, response)),
    ),
  Connect: (options, handler) => startNodeApp(options, (gate) => connect().use(gate).use(handler)),
  Fastify: (options, handler) =>
    startFastifyApp(options, (app, guard) => {
      guard(app).addContentTypeParser('*', (_request, _body, done) => done(null))
      app.all('/*', (request, reply) => void handler(request.raw, reply.hijack().raw))
    }),
})
