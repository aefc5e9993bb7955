// The least that a relay on Fastify and node:http can do: no policy, timeouts, retries or header rules.
// It shows how much of robotgate's time is Node's.
import { request } from 'node:http'
import { connect } from 'node:net'
import { keepTicksFast, tuneV8 } from '../../dist/cli/v8.js'
import { batched } from '../../dist/server/batch.js'
import { OriginPool } from '../../dist/server/origin-pool.js'

keepTicksFast()
const { default: Fastify } = await import('fastify')
tuneV8(56)

const [port, origin] = process.argv.slice(2)
const [host, originPort] = origin.split(':')
const pool = new OriginPool((options) =>
  connect({ host, port: Number(originPort), noDelay: true, ...options }),
)
const agent = {
  keepAlive: true,
  addRequest: (outgoing) => outgoing.onSocket(pool.reuse(true) ?? pool.open()),
}

function relay({ originalUrl: path, rawHeaders }, response) {
  const outgoing = request({ agent, path, headers: rawHeaders })
  outgoing.on('error', () => response.destroy()).end()
  outgoing.on('response', (incoming) =>
    batched(() => {
      response.writeHead(incoming.statusCode, incoming.rawHeaders)
      if (incoming.complete) response.end(incoming.read())
      else incoming.pipe(response)
    }),
  )
}

const app = Fastify({ rewriteUrl: () => '/' })
app.addHook('onRequest', ({ raw }, reply) => {
  reply.hijack()
  batched(() => relay(raw, reply.raw))
})
app.all('/', () => {})
await app.listen({ host: '127.0.0.1', port: Number(port) })
