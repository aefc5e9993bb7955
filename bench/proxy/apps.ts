import { join } from 'node:path'
import { ROBOTS_FILE, workspace } from '../support/workspace.js'
import type { Contender } from './contenders.js'

function app(framework: string, robots = ''): Contender {
  const script = join(import.meta.dirname, 'app.js')
  const contender: Contender = ({ port, workload }) => [
    process.execPath,
    script,
    framework,
    String(port),
    join(workspace, workload.folder),
    robots,
  ]
  return Object.assign(contender, { onlyRelays: !robots })
}

/** What the plugins add to an application. */
export const APPS: Record<string, Contender> = {
  'fastify-plugin': app('fastify', ROBOTS_FILE),
  'fastify-app': app('fastify'),
  'express-plugin': app('express', ROBOTS_FILE),
  'express-app': app('express'),
}
