import { type Server, startServer } from '../support/server.js'
import { ROBOTS_FILE, workspace, write } from '../support/workspace.js'
import { onLoadCore } from './cores.js'
import { nginx } from './nginx.js'
import { WORKLOADS, type Workload } from './workloads.js'

function location({ folder, type, bytes }: Workload): string {
  write(folder, '<!doctype html><title>An article</title>'.padEnd(bytes, '<p>Some words to read.</p>\n'))
  return `location /${folder}/ { default_type ${type}; try_files /${folder} =404; }`
}

export function startOrigin(): Promise<Server> {
  const server = `
    root "${workspace}";
    open_file_cache max=16;
    location / { return 404; }
    location = /robots.txt { default_type text/plain; alias "${ROBOTS_FILE}"; }
    ${[...new Set(Object.values(WORKLOADS).map(location))].join('\n')}`
  return startServer((port) => onLoadCore(nginx(port, { server })))
}
