import { join } from 'node:path'
import { parse, stringify } from 'yaml'
import { certificateFor } from '../../test/support/certificate.js'
import type { Command } from '../support/server.js'
import { CLI, write } from '../support/workspace.js'
import { BLOCKLIST } from './blocklist.js'
import { nginx } from './nginx.js'
import type { Workload } from './workloads.js'

export interface Contender {
  /** The command that proxies from `port` to `origin`, a host and port. */
  (setting: { port: number; origin: string; workload: Workload; helperPort?: number }): Command
  /** A second program, started first on `helperPort`. What it uses is counted too. */
  helper?: Contender
  onlyRelays?: boolean
  scheme?: string
}

/** The keys in `extraYaml` replace the top-level keys set here. */
export const robotgate =
  (extraYaml = ''): Contender =>
  ({ port, origin }) => {
    const config = { trustProxy: ['loopback'], log: { decisions: 'none' }, ...parse(extraYaml) }
    const flags = ['--offline', '--listen', `127.0.0.1:${port}`]
    return [
      process.execPath,
      CLI,
      `http://${origin}`,
      ...flags,
      '--config',
      write('gate.yaml', stringify(config)),
    ]
  }

const fastify: Contender = ({ port, origin, workload }) => [
  process.execPath,
  join(import.meta.dirname, 'fastify-proxy.js'),
  String(port),
  `http://${origin}`,
  workload.status === 200 ? '' : BLOCKLIST,
]

const bareRelay: Contender = ({ port, origin }) => [
  process.execPath,
  join(import.meta.dirname, 'bare-relay.js'),
  String(port),
  origin,
]
bareRelay.onlyRelays = true

const nginxWith =
  (main: string): Contender =>
  ({ port, origin }) =>
    nginx(port, {
      main,
      http: `
        limit_req_zone $binary_remote_addr zone=visitors:10m rate=50r/s;
        upstream site { server ${origin}; keepalive 1024; keepalive_requests 100000000; }`,
      server: `
        set_real_ip_from 127.0.0.1;
        real_ip_header X-Forwarded-For;
        if ($http_user_agent ~* "${BLOCKLIST}") { return 403; }
        location / {
          limit_req zone=visitors burst=500 nodelay;
          proxy_pass http://site;
          proxy_http_version 1.1;
          proxy_set_header Connection "";
          proxy_set_header Host $host;
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }`,
    })

// The match is case-sensitive here, which is the faster choice for Go's regular expressions.
const caddy: Contender = ({ port, origin }) => {
  const config = `{
      admin off
      auto_https off
    }
    http://:${port} {
      bind 127.0.0.1
      @blocked header_regexp User-Agent "${BLOCKLIST}"
      respond @blocked "Forbidden" 403
      reverse_proxy ${origin} {
        trusted_proxies 127.0.0.1
      }
    }`
  return ['caddy', 'run', '--adapter', 'caddyfile', '--config', write('Caddyfile', config)]
}

/** The gate with a certificate. wrk keeps its connections, so this times encryption and not handshakes. */
export const overTls: Contender = Object.assign(
  (setting: Parameters<Contender>[0]) => {
    const { cert, key } = certificateFor('localhost')
    return robotgate(stringify({ tls: { cert: write('cert.pem', cert), key: write('key.pem', key) } }))(
      setting,
    )
  },
  { scheme: 'https' },
)

export const CONTENDERS: Record<string, Contender> = {
  robotgate: robotgate(),
  fastify,
  'bare-relay': bareRelay,
  nginx: nginxWith(''),
  'nginx-jit': nginxWith('pcre_jit on;'),
  caddy,
}
