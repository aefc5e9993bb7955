import type { Command } from '../support/server.js'
import { workspace, write } from '../support/workspace.js'

const TEMP_PATHS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']

/** An nginx with one worker, which reads and writes only in the workspace. */
export function nginxRunning(port: number, main: string, http: string): Command {
  const config = `
    ${process.getuid?.() === 0 ? 'user root;' : ''}
    ${main}
    daemon off;
    worker_processes 1;
    pid nginx-${port}.pid;
    error_log stderr;
    events { worker_connections 4096; }
    http {
      ${TEMP_PATHS.map((name) => `${name}_temp_path nginx-${name};`).join('\n')}
      access_log off;
      sendfile on;
      tcp_nopush on;
      keepalive_requests 100000000;
      ${http}
    }`
  return ['nginx', '-p', workspace, '-c', write(`nginx-${port}.conf`, config)]
}

/** The same, with one server. */
export const nginx = (port: number, parts: { main?: string; http?: string; server: string }): Command =>
  nginxRunning(
    port,
    parts.main ?? '',
    `${parts.http ?? ''} server { listen 127.0.0.1:${port}; ${parts.server} }`,
  )
