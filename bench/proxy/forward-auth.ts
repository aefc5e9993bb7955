// nginx on the configs in docker/nginx/, alone and with the gate. The two share the proxy's core.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, write } from '../support/workspace.js'
import { type Contender, robotgate } from './contenders.js'
import { nginxRunning } from './nginx.js'

const SNIPPET = 'include /etc/nginx/snippets/robotgate.conf;'

function nginxOn(name: string, gatePort?: number): Contender {
  return ({ port, origin }) => {
    const shipped = readFileSync(join(ROOT, 'docker/nginx', name), 'utf8')
      .replace('listen 80;', `listen 127.0.0.1:${port};`)
      .replaceAll('127.0.0.1:3000', origin)
      .replaceAll('127.0.0.1:8080', `127.0.0.1:${gatePort ?? 8080}`)
    const site = gatePort
      ? shipped.replace(SNIPPET, `include ${join(ROOT, 'docker/nginx/robotgate.conf')};`)
      : shipped.replace(SNIPPET, '').replace(/.*X-Robotgate-.*\n/g, '')
    return nginxRunning(port, 'pcre_jit on;', `include ${write(`site-${port}.conf`, site)};`)
  }
}

function withGate(name: string): Contender {
  const contender: Contender = (setting) => nginxOn(name, setting.helperPort)(setting)
  contender.helper = robotgate('forwardAuth: nginx')
  return contender
}

/** It refuses nobody, so it sits out the refusals. */
const alone = Object.assign(nginxOn('site.conf'), { onlyRelays: true })

export const FORWARD_AUTH: Record<string, Contender> = {
  'nginx-alone': alone,
  'nginx-auth': withGate('site.conf'),
  'nginx-auth-bots': withGate('bots-only.conf'),
}
