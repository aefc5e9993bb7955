import type { ConfigSources } from '../config/load.js'
import type { Override } from '../config/overrides.js'

/** The flags that every verb takes. */
export interface GlobalOptions {
  config?: string
  listen?: string
  admin?: string
  preset?: string
  workers?: string
  /** Which of `sites` a verb is about. */
  host?: string
  observe?: boolean
  trustProxy?: string
  offline?: boolean
}

export function configSources(options: GlobalOptions, origin?: string): ConfigSources {
  const flags: Override[] = [
    { source: 'origin', path: ['origin'], value: origin },
    { source: '--listen', path: ['listen'], value: options.listen },
    { source: '--admin', path: ['admin', 'listen'], value: options.admin },
    { source: '--preset', path: ['preset'], value: options.preset },
    { source: '--workers', path: ['workers'], value: options.workers },
    { source: '--observe', path: ['mode'], value: options.observe && 'observe' },
    { source: '--trust-proxy', path: ['trustProxy'], value: options.trustProxy },
    { source: '--offline', path: ['offline'], value: options.offline },
  ]
  return { file: options.config, env: process.env, flags: flags.filter(({ value }) => value !== undefined) }
}
