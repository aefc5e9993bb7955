import { Classifier } from '../clients/classify.js'
import { loadProxyConfig } from '../config/load.js'
import { CONFIG_VARIABLE } from '../config/overrides.js'
import { configNotes } from './config-notes.js'
import { configSources, type GlobalOptions } from './options.js'
import { print, warn } from './output.js'

export function validate(file: string | undefined, options: GlobalOptions): void {
  const path = file ?? options.config ?? (process.env[CONFIG_VARIABLE] || 'robotgate.yaml')
  const { config, warnings } = loadProxyConfig(configSources({ ...options, config: path }))
  for (const note of [...warnings, ...configNotes(config, new Classifier(config.agents))]) warn(note)
  print(`${path} is valid.`)
}
