import type { Command } from '../support/server.js'

/** The proxy has a core to itself. */
export const onProxyCore = (command: Command): Command => ['taskset', '--cpu-list', '1', ...command]

/** wrk and the origin share the other. */
export const onLoadCore = (command: Command): Command => ['taskset', '--cpu-list', '0', ...command]
