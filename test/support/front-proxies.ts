// Real nginx, Caddy and Traefik on the configs in docker/, with only their addresses and paths replaced.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { run } from '../project/command.js'
import { ROOT } from './cli.js'
import { folderWith } from './files.js'
import { freePort } from './free-port.js'

/** Requests from this address come from the configs' CDN. */
export const CDN = '127.0.0.2'

const isRoot = process.getuid?.() === 0

/** A program from conda-forge, which .ci/run has installed. */
export const condaProgram = async (name, from = name) =>
  join(await run(join(ROOT, '.ci/conda-env'), [from]), 'bin', name)

let nextHost = 0

/**
 * Tests run side by side and listen on 127.0.0.1, where a port that was free a moment ago may be taken. So
 * each program gets a loopback address of its own.
 */
export async function freeAddress() {
  const host = `127.${1 + (process.pid % 250)}.${(process.pid >> 8) % 256}.${1 + (nextHost++ % 250)}`
  const port = await freePort(host)
  return { host, port, text: `${host}:${port}` }
}

/** Copies a shipped file into `folder`. Every text that it is told to replace must be there. */
function shipped(name, folder, replacements = {}) {
  let text = readFileSync(join(ROOT, 'docker', name), 'utf8')
  for (const from of Object.keys(replacements))
    if (!text.includes(from)) throw new Error(`${name} has no ${from}`)
  const any = Object.keys(replacements).map((from) => from.replace(/[.*()]/g, '\\$&'))
  if (any.length > 0) text = text.replace(new RegExp(any.join('|'), 'g'), (from) => replacements[from])
  const file = join(folder, name.split('/').at(-1))
  writeFileSync(file, text)
  return file
}

/** Runs until the test ends. Resolves once `isReady` does. */
async function startProgram(folder, [program, ...args], isReady) {
  const home = { HOME: folder, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder }
  const child = spawn(program, args, { env: { PATH: `${process.env.PATH}:/usr/sbin`, ...home } })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text))
  await once(child, 'spawn')
  const exited = once(child, 'exit')
  onTestFinished(async ({ task }) => {
    // nginx and PHP-FPM stop their workers only when they are asked nicely.
    child.kill(/nginx|php/.test(program) ? 'SIGTERM' : 'SIGKILL')
    await exited
    if (task.result?.state === 'fail') console.error(output)
  })
  await vi.waitUntil(async () => child.exitCode !== null || (await isReady().catch(() => false)), 60_000)
  if (child.exitCode !== null) throw new Error(`${program} did not start:\n${output}`)
}

const accepts = (address) => async () => {
  const socket = connect(address)
  return once(socket, 'connect').finally(() => socket.destroy())
}

/** An nginx whose http block holds what `configure` returns. Resolves to its URL. */
export async function startNginx(configure) {
  const folder = folderWith()
  const address = await freeAddress()
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
  writeFileSync(
    join(folder, 'nginx.conf'),
    `${isRoot ? 'user root;' : ''} daemon off; pid nginx.pid; error_log stderr; events {}
     http { access_log off; ${temporary.map((name) => `${name}_temp_path ${name};`).join(' ')}
       types { image/png png; }
       ${await configure(address.text, folder)} }`,
  )
  await startProgram(folder, ['nginx', '-p', folder, '-c', join(folder, 'nginx.conf')], accepts(address))
  return `http://${address.text}`
}

const nginxSite = (name, gate, more) =>
  startNginx((address, folder) => {
    const site = shipped(`nginx/${name}`, folder, {
      'listen 80': `listen ${address}`,
      '127.0.0.1:8080': gate,
      '/etc/nginx/snippets/robotgate.conf': shipped('nginx/robotgate.conf', folder),
      ...more,
    })
    return `include ${site};`
  })

/** Each takes the gate's and the site's host and port, and resolves to its own URL. */
export const nginx = (gate, site) => nginxSite('site.conf', gate, { '127.0.0.1:3000': site })

export const nginxForBots = (gate, site) => nginxSite('bots-only.conf', gate, { '127.0.0.1:3000': site })

/** `startGate` is given the URL of the server that bypasses it, and resolves to its host and port. */
export async function nginxWithPhp(root, startGate) {
  const folder = folderWith()
  const socket = join(folder, 'php.sock')
  const config = join(folder, 'fpm.conf')
  writeFileSync(
    config,
    `[global]\nerror_log=${folder}/log\n[www]\nlisten=${socket}\npm=static\npm.max_children=2\n`,
  )
  // Debian's has its version in its name.
  const program = readdirSync('/usr/sbin').find((name) => name.startsWith('php-fpm')) ?? 'php-fpm'
  const flags = ['--nodaemonize', '--allow-to-run-as-root', '-n', '--fpm-config', config]
  await startProgram(folder, [program, ...flags], async () => existsSync(socket))
  const bypass = await freeAddress()
  return nginxSite('php-fpm.conf', await startGate(`http://${bypass.text}`), {
    '127.0.0.1:8081': bypass.text,
    '/run/php/php-fpm.sock': socket,
    '/var/www/html': root,
  })
}

export async function caddy(gate, site) {
  const folder = folderWith()
  const [address, spare] = [await freeAddress(), await freeAddress()]
  const file = shipped('caddy/Caddyfile', folder, {
    // Left alone, Caddy would open its admin port, which is the same for every test.
    '\tservers {': '\tadmin off\n\tservers {',
    'example.org {': `http://:${address.port} {\n\tbind ${address.host}`,
    '127.0.0.1:8080': gate,
    '127.0.0.1:3000': site,
    '127.0.0.1:8081': spare.text,
    'http://:8081': `http://:${spare.port}`,
    'bind 127.0.0.1': `bind ${spare.host}`,
    '192.0.2.0/24': CDN,
  })
  await startProgram(folder, ['caddy', 'run', '--config', file], () =>
    accepts(address)().then(accepts(spare)),
  )
  return `http://${address.text}`
}

export async function traefik(gate, site) {
  const folder = folderWith()
  const [address, checks] = [await freeAddress(), await freeAddress()]
  const routes = shipped('traefik/routes.yaml', folder, {
    'Host(`example.org`)': 'HostRegexp(`example.org`)',
    '127.0.0.1:8080': gate,
    '127.0.0.1:3000': site,
    '127.0.0.1:8081': checks.text,
  })
  const file = shipped('traefik/traefik.yaml', folder, {
    '":80"': address.text,
    '127.0.0.1:8081': checks.text,
    '192.0.2.0/24': CDN,
    '/etc/traefik/routes.yaml': routes,
  })
  // It listens before it has read its routes, and until then answers 404.
  const hasRoutes = async () => (await fetch(`http://${checks.text}/.robotgate/check`)).status !== 404
  await startProgram(folder, [await condaProgram('traefik', 'traefik=3'), `--configFile=${file}`], hasRoutes)
  return `http://${address.text}`
}
