import { METHODS } from 'node:http'
import httpProxy from '@fastify/http-proxy'
import Fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify'
import type { Mount } from '../config/deployment.js'
import type { Config } from '../config/schema.js'
import { MAX_HEADER_BYTES } from '../policy/origin-socket.js'
import { BAD_GATEWAY, GATEWAY_TIMEOUT } from './failures.js'

type Headers = Record<string, unknown>

const RELAYED_METHODS = METHODS.filter((method) => method !== 'CONNECT')
/** Fastify would refuse a type that it cannot parse, so the type crosses it under another name. */
const HIDDEN_TYPE = 'x-robotgate-content-type'

function requestHeaders(request: { headers: Headers }, headers: Headers): Headers {
  const { [HIDDEN_TYPE]: type, 'content-type': _standIn, expect: _answered, ...rest } = headers
  return { ...rest, ...(type !== undefined && { 'content-type': type }), host: request.headers.host }
}

/** With `Trailer` Node throws on a response that is not chunked, and it garbles a file name after the length. */
function responseHeaders({ trailer: _lost, 'content-length': length, ...rest }: Headers): Headers {
  return length === undefined ? rest : { ...rest, 'content-length': length }
}

/** The WebSocket client writes the handshake's own fields. */
const handshakeHeaders = (_headers: Headers, request: FastifyRequest): Headers =>
  Object.fromEntries(
    Object.entries(requestHeaders(request, request.headers)).filter(
      ([name]) => !/^(?:sec-websocket-|upgrade$|connection$)/.test(name),
    ),
  )

function optionsFor({ prefix, rewritePrefix = prefix, origin }: Mount, { timeouts }: Config): object {
  const { address } = origin
  const servername = 'host' in address && origin.secure ? address.host : undefined
  return {
    prefix,
    rewritePrefix,
    upstream: 'path' in address ? `unix+http://${encodeURIComponent(address.path)}` : origin.href,
    httpMethods: RELAYED_METHODS,
    internalRewriteLocationHeader: false,
    maxRetriesOn503: 0,
    websocket: 'host' in address,
    wsClientOptions: { rewriteRequestHeaders: handshakeHeaders, servername },
    undici: {
      connections: null,
      bodyTimeout: 0,
      headersTimeout: Math.ceil(timeouts.firstByte),
      maxHeaderSize: MAX_HEADER_BYTES,
      connect: { timeout: timeouts.connect },
    },
    replyOptions: {
      // undici checks a certificate against Host, so an https service is sent its own name.
      rewriteRequestHeaders: (request: FastifyRequest, headers: Headers) => ({
        ...requestHeaders(request, headers),
        ...(origin.secure && { host: origin.host, 'x-forwarded-host': request.headers.host }),
      }),
      rewriteHeaders: responseHeaders,
      onError(reply: FastifyReply, { error }: { error: { statusCode?: number } }) {
        const { status, headers, body } = error.statusCode === 504 ? GATEWAY_TIMEOUT : BAD_GATEWAY
        void reply.code(status).headers(headers).send(body)
      },
    },
  }
}

/**
 * The mounted services behind one loopback server. The gate relays to it as to any origin, so they get the
 * same enforcement, page checks and log.
 */
export async function startMounts(config: Config): Promise<{ url: string; app: FastifyInstance }> {
  const app = Fastify({ http: { maxHeaderSize: MAX_HEADER_BYTES }, return503OnClosing: false })
  for (const method of RELAYED_METHODS) {
    if (!app.supportedMethods.includes(method)) app.addHttpMethod(method, { hasBody: true })
  }
  app.addHook('onRequest', ({ headers }, _reply, done) => {
    if (headers['content-type'] !== undefined) headers[HIDDEN_TYPE] = headers['content-type']
    headers['content-type'] = 'application/octet-stream'
    done()
  })
  for (const mount of config.mounts) await app.register(httpProxy, optionsFor(mount, config) as never)
  return { url: await app.listen({ host: '127.0.0.1', port: 0 }), app }
}
