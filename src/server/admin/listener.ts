import { type AddressInfo, isIP } from 'node:net'
import Fastify, { type FastifyReply, type FastifyRequest } from 'fastify'
import type { AdminSettings } from '../../config/admin.js'
import type { Listen } from '../../config/endpoints.js'
import type { Question } from '../../gate/rehearse.js'
import { METRICS_TYPE, metricsText } from '../../insight/live/metrics.js'
import type { Depth, Snapshot } from '../../insight/live/snapshot.js'
import {
  dashboardPage,
  type Explanation,
  type Inquiry,
  REFRESH_SCRIPT,
} from '../../insight/views/dashboard.js'
import { contentPolicy } from '../../insight/views/page.js'
import { denialByRoute, denialByToken, isLoopback } from './access.js'

/** All that the listener asks of the gate. Questions and answers are plain data, so it may be in other processes. */
export interface AdminSource {
  snapshot(depth: Depth): Promise<Snapshot>
  explain(question: Question): Promise<Explanation>
  isReady(): Promise<boolean>
}

const HEALTH_CHECKS = ['/healthz', '/readyz']
const REQUEST_TIMEOUT_MS = 10_000

const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': `${contentPolicy(REFRESH_SCRIPT)}; frame-ancestors 'none'`,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
}

/** The dashboard, the metrics and the health checks, on a port of their own. */
export class AdminListener {
  private readonly app = Fastify({ requestTimeout: REQUEST_TIMEOUT_MS, forceCloseConnections: true })
  private onLoopback = false

  /** `settings` is asked on each request, so a reload changes the token. */
  constructor(
    private readonly source: AdminSource,
    private readonly settings: () => AdminSettings,
  ) {
    this.app
      .addHook('onRequest', async (request, reply) => this.guard(request, reply))
      .get('/healthz', async () => 'ok\n')
      .get('/readyz', async (_, reply) =>
        (await source.isReady()) ? 'ready\n' : reply.code(503).send('not ready\n'),
      )
      .get('/metrics', async (_, reply) =>
        reply.type(METRICS_TYPE).send(metricsText(await source.snapshot('counters'))),
      )
      .get('/', async ({ query }, reply) => {
        const inquiry = await this.inquire(query as Record<string, unknown>)
        return reply
          .type('text/html; charset=utf-8')
          .send(dashboardPage(await source.snapshot('views'), inquiry))
      })
      .setNotFoundHandler((_, reply) =>
        reply.code(404).send('Not found. Try /, /metrics, /healthz or /readyz.\n'),
      )
  }

  /** Resolves to its URL. */
  async listen({ host, port }: Listen): Promise<string> {
    this.onLoopback = isLoopback(host)
    await this.app.listen({ host, port })
    return `http://${host.includes(':') ? `[${host}]` : host}:${(this.app.server.address() as AddressInfo).port}`
  }

  close(): Promise<void> {
    return this.app.close()
  }

  private guard({ headers, routeOptions }: FastifyRequest, reply: FastifyReply): FastifyReply | undefined {
    const settings = this.settings()
    const isHealthCheck = HEALTH_CHECKS.includes(routeOptions.url ?? '')
    const denial =
      denialByRoute(headers, settings) ??
      (isHealthCheck ? undefined : denialByToken(headers, settings, this.onLoopback))
    reply.headers(HEADERS)
    if (denial?.status === 401) reply.header('WWW-Authenticate', 'Basic realm="robotgate"')
    return denial && reply.code(denial.status).send(`${denial.message}\n`)
  }

  private async inquire(query: Record<string, unknown>): Promise<Inquiry> {
    const field = (name: string): string => String(query[name] ?? '').trim()
    const typed = { agent: field('agent'), path: field('path'), address: field('address') }
    const { agent, path, address } = typed
    if (!agent && !path && !address) return typed
    if (address && !isIP(address)) return { ...typed, answer: `"${address}" is not an IP address.` }
    const question = { userAgent: agent, target: path || '/', address: address || undefined }
    return { ...typed, answer: await this.source.explain(question) }
  }
}
