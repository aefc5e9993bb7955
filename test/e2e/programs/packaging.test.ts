// Files for Docker, Kubernetes, systemd and GitHub, none of which runs here: each is read by its own tool, and
// the settings in it are given to the gate.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse, parseAllDocuments, stringify } from 'yaml'
import { loadProxyConfig } from '../../../src/config/load.js'
import { run } from '../../project/command.js'
import { ROOT, spawnGate } from '../../support/cli.js'
import { fileWith, folderWith } from '../../support/files.js'
import { condaProgram, freeAddress } from '../../support/front-proxies.js'
import { send, startOrigin } from '../../support/http.js'

const read = (name) => readFileSync(join(ROOT, name), 'utf8')

test('the fleet publishes only its balancer, whose config Caddy accepts, and shares a store and a key', async () => {
  const env = { PATH: process.env.PATH, HOME: folderWith(), ROBOTGATE_SECRET: 'a key for the tests only' }
  const args = ['-f', join(ROOT, 'docker/fleet.compose.yaml'), 'config', '--format', 'json']
  const { services, configs } = JSON.parse(await run(await condaProgram('docker-compose'), args, { env }))
  expect(Object.keys(services).filter((name) => services[name].ports)).toEqual(['balancer'])
  const { config, warnings } = loadProxyConfig({ env: services.gate.environment })
  expect([config.store, config.secret, warnings]).toEqual(['redis://store:6379', env.ROBOTGATE_SECRET, []])
  const caddyfile = fileWith('Caddyfile', configs.balancer.content)
  expect(await run('caddy', ['adapt', '--config', caddyfile], { env })).toContain('"dynamic_upstreams"')
})

test('the Kubernetes sidecar leads to the gate, which answers its probes under its config', async () => {
  const folder = folderWith({
    'sidecar.yaml': read('docker/kubernetes/sidecar.yaml'),
    'kustomization.yaml': 'resources: [sidecar.yaml]',
  })
  const built = await run(await condaProgram('kubectl', 'kubernetes-client'), ['kustomize', folder])
  const { ConfigMap, Deployment, Service } = Object.fromEntries(
    parseAllDocuments(built).map((document) => [document.get('kind'), document.toJS()]),
  )
  const sidecar = Deployment.spec.template.spec.containers.find(({ name }) => name === 'robotgate')
  const address = (port) => `0.0.0.0:${sidecar.ports.find(({ name }) => name === port).containerPort}`
  const settings = parse(ConfigMap.data['robotgate.yaml'])
  expect(address(Service.spec.ports[0].targetPort)).toBe(settings.listen)
  expect(sidecar.securityContext.readOnlyRootFilesystem).toBe(true)

  const [origin, admin] = [await startOrigin(), (await freeAddress()).text]
  await spawnGate([origin.url, '--config', fileWith('robotgate.yaml', stringify(settings)), '--admin', admin])
  for (const { httpGet } of [sidecar.startupProbe, sidecar.livenessProbe, sidecar.readinessProbe]) {
    expect(address(httpGet.port)).toBe(settings.admin.listen)
    await expect
      .poll(async () => (await send(`http://${admin}`, httpGet.path)).status, { timeout: 30_000 })
      .toBe(200)
  }
})

test('systemd accepts the unit and rates it well, and the docs put the socket in its folder', async () => {
  const unit = join(ROOT, 'docker/systemd/robotgate.service')
  // An unknown key is only a warning, on standard error.
  const said = await run('sh', ['-c', 'systemd-analyze verify --man=no "$0" 2>&1', unit])
  expect(said).not.toContain('robotgate.service')
  const rating = await run('systemd-analyze', ['security', '--offline=true', '--threshold=25', unit])
  expect(rating).toMatch(/Overall exposure level.* OK/)
  const [, folder] = /^RuntimeDirectory=(.+)/m.exec(read('docker/systemd/robotgate.service'))
  for (const page of ['docs/deployment.md', 'docs/scaling.md'])
    expect(read(page)).toContain(`listen: unix:/run/${folder}/`)
})

test('actionlint has nothing to say about the workflow', async () => {
  expect(await run(await condaProgram('actionlint'), ['.github/workflows/ci.yaml'], { cwd: ROOT })).toBe('')
})
