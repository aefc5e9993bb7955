// Builds and runs the image without a container engine: buildah builds it, and it runs in namespaces of its
// own, as PID 1, on a read-only root, with only a loopback interface. Needs root.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { ROOT } from '../support/cli.js'
import { run } from './command.js'

/** Builds into `folder`. Resolves to the image's config and its unpacked root. */
export async function buildImage(folder) {
  const store = ['--root', join(folder, 'store'), '--runroot', join(folder, 'run'), '--storage-driver', 'vfs']
  const buildah = (...args) =>
    run('buildah', [...store, ...args], { env: { ...process.env, BUILDAH_ISOLATION: 'chroot' } })
  const authority = process.env.NODE_EXTRA_CA_CERTS
  const base = await buildah('pull', '--quiet', await run(join(ROOT, '.ci/base-image'), []))
  await buildah('tag', base, 'localhost/base')
  await buildah(
    ...['bud', '--format=docker', '--pull-never', '--build-arg=BASE=localhost/base', '--tag=localhost/gate'],
    ...(authority ? [`--volume=${authority}:/etc/host-ca.pem:ro`] : []),
    ROOT,
  )
  const { config } = JSON.parse(await buildah('inspect', '--type=image', 'localhost/gate')).Docker
  const root = await buildah('mount', await buildah('from', '--pull-never', 'localhost/gate'))
  mkdirSync(join(root, 'dev/shm'), { recursive: true })
  return { config, root }
}

const ENTER = `
  root=$1 volume=$2 user=$3; shift 3
  ip link set lo up
  mount --bind -o ro "$root" "$root"
  mount --bind "$volume" "$root/mnt"
  mount -t proc proc "$root/proc"
  mount -t tmpfs shm "$root/dev/shm"
  exec chroot --userspec="$user" "$root" "$@"`

/** Runs the image's entrypoint until the test ends, with the folder `volume` at /mnt. */
export async function startContainer({ config, root }, { volume, env = {}, args = [] }) {
  const variables = Object.entries({ ROBOTGATE_OFFLINE: 'true', ...env }).map((pair) => pair.join('='))
  const withEnv = ['env', '-i', ...config.Env, ...variables]
  const child = spawn('unshare', [
    ...['--mount', '--net', '--pid', '--fork', 'sh', '-ec', ENTER, 'sh', root, volume, config.User],
    ...[...withEnv, ...config.Entrypoint, ...args],
  ])
  const exited = once(child, 'close').then(([code]) => code)
  let output = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output += text
    })
  }
  const initPid = () => readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8').trim()
  function stop(signal) {
    const pid = child.exitCode === null && child.signalCode === null && initPid()
    if (pid) process.kill(Number(pid), signal)
    return exited
  }
  onTestFinished(async () => void (await stop('SIGKILL')))
  await vi.waitFor(() => {
    if (!output.includes('listening on')) throw new Error(`The container did not start:\n${output}`)
  }, 60_000)

  const enter = (...command) => run('nsenter', [`--target=${initPid()}`, '--net', ...command])
  const asUser = ['--mount', '--pid', 'chroot', `--userspec=${config.User}`, root, ...withEnv]
  return {
    stop,
    /** A command of the image, as `docker exec` runs it. */
    exec: (...command) => enter(...asUser, ...command),
    /** A command of this machine, on the container's network. */
    onNetwork: enter,
  }
}
