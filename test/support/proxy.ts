import { onTestFinished } from 'vitest'
import { configFrom } from '../../src/config/load.js'
import { ReverseProxy } from '../../src/server/proxy.js'
import { send, startOrigin } from './http.js'

/** The proxy in this process, on a free port, until the test ends. `options` are the YAML's keys. */
export async function startProxy(options, environment = undefined) {
  const finished = []
  const config = configFrom({
    listen: '127.0.0.1:0',
    offline: true,
    ...options,
    timeouts: { shutdown: '50ms', ...options.timeouts },
  })
  const proxy = new ReverseProxy(
    config,
    {
      finished: (decision, status, bytes) => finished.push({ decision, status, bytes }),
      originFailed() {},
      looped() {},
      faulted: (error) => process.emitWarning(error),
    },
    environment,
  )
  const url = await proxy.listen()
  onTestFinished(() => proxy.close())
  return { url, port: Number(new URL(url).port), proxy, finished, get: (path, how) => send(url, path, how) }
}

/** An origin with these routes, behind a proxy that believes X-Forwarded-For. */
export async function startSite(routes = {}, options = {}, environment = undefined) {
  const origin = await startOrigin(routes)
  return {
    origin,
    ...(await startProxy({ origin: origin.url, trustProxy: ['loopback'], ...options }, environment)),
  }
}
