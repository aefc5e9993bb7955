import { once } from 'node:events'
import { chmodSync, existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { run } from '../../project/command.js'
import { buildImage, startContainer } from '../../project/container.js'
import { UA } from '../../support/agents.js'
import { ROOT } from '../../support/cli.js'
import { folderWith } from '../../support/files.js'
import { condaProgram } from '../../support/front-proxies.js'

const ROBOTS = 'User-agent: GPTBot\nDisallow: /\n'
const CONFIG = '/mnt/robotgate.yaml'

const folder = mkdtempSync(join(tmpdir(), 'robotgate-image-'))
let image: Awaited<ReturnType<typeof buildImage>>

beforeAll(async () => {
  image = await buildImage(folder)
}, 900_000)
afterAll(() => rmSync(folder, { recursive: true, force: true }))

/** The container in front of an origin on a unix socket, since its network reaches nothing. */
async function startGate({ config = '', env = {}, args = [] } = {}) {
  const volume = folderWith({ 'robotgate.yaml': config })
  const socket = join(volume, 'origin.sock')
  const origin = createServer(({ url }, response) => {
    if (url === '/robots.txt') response.end(ROBOTS)
    else response.writeHead(url === '/' ? 200 : 404).end()
  })
  await once(origin.listen(socket), 'listening')
  onTestFinished(() => void origin.close())
  for (const path of [volume, socket, join(volume, 'robotgate.yaml')]) chmodSync(path, 0o777)

  const container = await startContainer(image, {
    volume,
    args,
    env: { ROBOTGATE_ORIGIN: 'unix:/mnt/origin.sock', ...env },
  })
  const [, ...healthCommand] = image.config.Healthcheck.Test
  const curl = ['curl', '-sS', '--noproxy', '*', '-o', '/dev/null', '-w', '%{http_code}']
  return {
    ...container,
    volume,
    health: () => container.exec(...healthCommand),
    status: async (address, agent = UA.chrome) =>
      Number(await container.onNetwork(...curl, '-A', agent, `http://${address}/`)),
  }
}

test('given only an origin, it enforces on every address at port 8080 and stops on SIGTERM', async () => {
  const gate = await startGate()
  // A listener on 127.0.0.1 alone would not answer here.
  expect(await gate.status('127.0.0.2:8080')).toBe(200)
  expect(await gate.status('127.0.0.2:8080', UA.gptbot)).toBe(403)
  await expect(gate.health()).resolves.toBe('')
  expect(await gate.stop('SIGTERM')).toBe(0)
})

test('the gate is PID 1, is not root and needs no writable root', async () => {
  const gate = await startGate()
  expect(await gate.exec('cat', '/proc/1/cmdline')).toContain('entrypoint.js')
  expect(await gate.exec('cat', '/proc/1/status')).toMatch(/^Uid:\s+1000\s+1000/m)
  await expect(gate.exec('touch', '/var/lib/robotgate/file')).rejects.toThrow('Read-only file system')
  expect(await gate.exec('robotgate', '--version')).toMatch(/^\d+\.\d+\.\d+/)
})

test.each([
  ['a config without listen', 8080, { config: 'mode: enforce', env: { ROBOTGATE_CONFIG: CONFIG } }],
  ['ROBOTGATE_CONFIG', 9001, { config: 'listen: 0.0.0.0:9001', env: { ROBOTGATE_CONFIG: CONFIG } }],
  ['--config', 9002, { config: 'listen: 9002', args: ['--config', CONFIG] }],
  ['the variable', 9003, { config: 'listen: 9002', args: ['-c', CONFIG], env: { ROBOTGATE_LISTEN: '9003' } }],
  ['the flag', 9004, { args: ['--listen', '127.0.0.1:9004'], env: { ROBOTGATE_LISTEN: '9003' } }],
])('the listener and the health check both follow %s', async (_source, port, settings) => {
  const gate = await startGate(settings)
  expect(await gate.status(`127.0.0.1:${port}`)).toBe(200)
  await expect(gate.health()).resolves.toBe('')
})

test('a bad edit of the config leaves it healthy', async () => {
  const gate = await startGate({ config: 'listen: 9001', args: ['--config', CONFIG] })
  writeFileSync(join(gate.volume, 'robotgate.yaml'), 'listen: [')
  await expect(gate.health()).resolves.toBe('')
})

test('the health check fails when the listener cannot be reached', async () => {
  const gate = await startGate()
  await gate.exec('sh', '-c', 'echo -n 127.0.0.1:8081 > /dev/shm/robotgate-listen')
  await expect(gate.health()).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching('ECONNREFUSED'),
  })
})

test('its user owns the state folder and not the code, and no build tool is left', () => {
  expect(statSync(join(image.root, 'var/lib/robotgate')).uid).toBe(1000)
  expect(statSync(join(image.root, 'app/dist')).uid).toBe(0)
  expect(existsSync(join(image.root, 'app/node_modules/typescript'))).toBe(false)
})

test('the Compose example is valid and publishes only the gate', async () => {
  const compose = await condaProgram('docker-compose')
  const file = join(ROOT, 'docker/compose.yaml')
  const { gate, site } = JSON.parse(await run(compose, ['-f', file, 'config', '--format', 'json'])).services
  expect(gate.build.context).toBe(ROOT)
  expect(gate.ports.map(({ target }) => `${target}/tcp`)).toEqual(Object.keys(image.config.ExposedPorts))
  expect(site.ports).toBeUndefined()
})
