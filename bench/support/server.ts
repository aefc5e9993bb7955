import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync, readFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { freePort } from '../../test/support/free-port.js'
import { environment, workspace } from './workspace.js'

export type Command = [program: string, ...args: string[]]

export interface Server {
  readonly pid: number
  readonly port: number
  stop(): Promise<void>
}

const START_LIMIT_MS = 30_000
const STOP_LIMIT_MS = 10_000

function accepts(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1')
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy())
}

/** Runs a server on a free loopback port, and resolves once it takes connections. */
export async function startServer(commandFor: (port: number) => Command): Promise<Server> {
  const port = await freePort()
  const [program, ...args] = commandFor(port)
  // A file, so that a server that logs is not slowed by this process reading a pipe.
  const logFile = join(workspace, `${port}.log`)
  const log = openSync(logFile, 'w')
  const child = spawn(program, args, { cwd: workspace, env: environment, stdio: ['ignore', log, log] })
  closeSync(log)
  await once(child, 'spawn')
  const exited = once(child, 'exit')
  const terminate = () => child.kill()
  process.prependListener('exit', terminate)

  const deadline = Date.now() + START_LIMIT_MS
  while (!(await accepts(port))) {
    if (child.exitCode !== null || Date.now() > deadline) {
      throw new Error(`${program} ${args.join(' ')} did not start:\n${readFileSync(logFile, 'utf8')}`)
    }
    await sleep(5)
  }
  return {
    pid: child.pid as number,
    port,
    async stop() {
      terminate()
      const timer = setTimeout(() => child.kill('SIGKILL'), STOP_LIMIT_MS)
      await exited
      clearTimeout(timer)
      process.off('exit', terminate)
    },
  }
}
