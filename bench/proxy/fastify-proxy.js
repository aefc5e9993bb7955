// Plain JavaScript, so that no TypeScript loader adds to the memory measured.
import proxy from '@fastify/http-proxy'
import Fastify from 'fastify'

const [port, upstream, blocklist, websocket] = process.argv.slice(2)
const app = Fastify()

if (blocklist) {
  const blocked = new RegExp(blocklist, 'i')
  app.addHook('onRequest', (request, reply, done) => {
    if (blocked.test(request.headers['user-agent'] ?? '')) reply.code(403).send('Forbidden')
    else done()
  })
}

await app.register(proxy, { upstream, websocket: websocket !== undefined })
await app.listen({ host: '127.0.0.1', port: Number(port) })
