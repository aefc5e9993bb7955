// An application that serves the page itself, with or without the gate inside it.
import { readFileSync } from 'node:fs'

const [framework, port, page, robots] = process.argv.slice(2)
const body = readFileSync(page)
const options = { robots, offline: true, trustProxy: ['loopback'], log: { decisions: 'none' } }

if (framework === 'fastify') {
  const app = (await import('fastify')).default()
  if (robots) await app.register((await import('robotgate/fastify')).default, options)
  app.get('/*', (_request, reply) => void reply.type('text/html').send(body))
  await app.listen({ host: '127.0.0.1', port: Number(port) })
} else {
  const app = (await import('express')).default()
  if (robots) app.use((await import('robotgate/node')).default(options))
  app.use((_request, response) => response.type('html').end(body))
  app.listen(Number(port), '127.0.0.1')
}
