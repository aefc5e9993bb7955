import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join, posix } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { run } from '../../project/command.js'
import { UA } from '../../support/agents.js'
import { ROOT, spawnGate } from '../../support/cli.js'
import { startOrigin } from '../../support/http.js'

const ROBOTS = 'User-agent: GPTBot\nDisallow: /\n'
const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
const modules = Object.keys(manifest.exports)
  .filter((entry) => !entry.endsWith('.json'))
  .map((entry) => posix.join(manifest.name, entry))

const CONSUMER = `
import { classify, createGate, type Kind, parseRobots } from 'robotgate'
${modules.map((name, index) => `export * as entry${index} from '${name}'`).join('\n')}

const kind: Kind = classify('GPTBot/1.4').kind
const allowed: boolean = parseRobots(${JSON.stringify(ROBOTS)}).check('GPTBot', '/').allowed
const gate = createGate({ robots: '.', offline: true })
const { action } = await gate.decide({ url: '/', headers: { 'user-agent': 'GPTBot/1.4' } })
console.log(JSON.stringify({ kind, allowed, action }))

import Fastify from 'fastify'
import plugin from 'robotgate/fastify'
import middleware from 'robotgate/node'
import { createServer } from 'node:http'

export function neverCalled() {
  const app = Fastify().register(plugin, { robots: '.', preset: 'no-ai', limits: { crawler: 'off' } })
  app.get('/', async (request): Promise<Kind | undefined> => request.robotgate?.kind)
  const guard = middleware({ robots: { 'ai.robots.txt': '' }, block: { kinds: ['seo'] } })
  createServer((request, response) => guard(request, response, () => response.end(request.robotgate?.name)))
  // @ts-expect-error
  middleware({ preset: 'none' })
}

// @ts-expect-error If the types were missing, this would be accepted.
export const wrong: number = classify('').kind
`

const folder = mkdtempSync(join(tmpdir(), 'robotgate-install-'))
const repository = join(folder, 'repository')
afterAll(() => rmSync(folder, { recursive: true, force: true }))

// Packing rebuilds dist/, which other tests are running from, so everything here works on a copy.
beforeAll(async () => {
  const listed = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  })
  for (const file of listed.split('\0').filter((file) => file && existsSync(join(ROOT, file)))) {
    cpSync(join(ROOT, file), join(repository, file))
  }
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', '-c', 'commit.gpgSign=false']
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '--quiet', '--message', 'Copy']]) {
    await run('git', args, { cwd: repository })
  }
})

async function pack() {
  symlinkSync(join(ROOT, 'node_modules'), join(repository, 'node_modules'))
  mkdirSync(join(repository, 'dist'))
  writeFileSync(join(repository, 'dist/stale.js'), '')
  await run('npm', ['pack', '--pack-destination', folder], { cwd: repository })
  return join(folder, `${manifest.name}-${manifest.version}.tgz`)
}

describe.each([
  ['tarball', pack],
  ['git', () => `git+file://${repository}`],
])('installed from %s', (route, source) => {
  const cwd = join(folder, route)
  const installed = join(cwd, 'node_modules', manifest.name)
  const command = join(cwd, 'node_modules/.bin/robotgate')

  beforeAll(async () => {
    mkdirSync(cwd)
    writeFileSync(join(cwd, 'package.json'), '{ "type": "module", "private": true }')
    writeFileSync(join(cwd, 'robots.txt'), ROBOTS)
    await run('npm', ['install', '--no-audit', '--no-fund', await source()], { cwd })
  }, 900_000)

  test('the command runs the gate', async () => {
    expect(await run(command, ['--version'], { cwd })).toBe(manifest.version)
    const origin = await startOrigin({ '/robots.txt': ROBOTS })
    const gate = await spawnGate([origin.url, '--offline'], { script: command, cwd })
    expect((await gate.get('/', { agent: UA.chrome })).status).toBe(200)
    expect((await gate.get('/', { agent: UA.gptbot })).status).toBe(403)
  })

  test.each(modules)('%s can be imported', async (name) => {
    const script = `console.log(Object.keys(await import('${name}')).length)`
    const count = await run(process.execPath, ['--input-type=module', '--eval', script], { cwd })
    expect(Number(count)).toBeGreaterThan(0)
  })

  test('a TypeScript program that uses it type-checks and runs', async () => {
    writeFileSync(join(cwd, 'consumer.ts'), CONSUMER)
    const nodeTypes = ['--typeRoots', join(ROOT, 'node_modules/@types'), '--types', 'node']
    const options = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2023', ...nodeTypes]
    await run(join(ROOT, 'node_modules/.bin/tsc'), [...options, 'consumer.ts'], { cwd })
    const printed = await run(process.execPath, ['consumer.js'], { cwd })
    expect(JSON.parse(printed)).toEqual({ kind: 'ai-training', allowed: false, action: 'deny' })
  })

  test('it holds every exported file, and no stale build output or source', () => {
    const targets = JSON.stringify(Object.values(manifest.exports)).match(/\.\/[^"]+/g) ?? []
    const present = (file) => existsSync(join(installed, file))
    expect(targets.filter((file) => !present(file))).toEqual([])
    expect(['dist/stale.js', 'src', 'test', 'bench'].filter(present)).toEqual([])
  })
})
