import { readFileSync } from 'node:fs'
import { parse } from 'yaml'
import type { Kind } from './kinds.js'

export const PRESET_NAMES = ['open', 'attribution', 'no-training', 'no-bulk', 'no-ai'] as const
export type PresetName = (typeof PRESET_NAMES)[number]

/** What content may be used for: training models, as input to one, or in a search index. */
export const USES = ['search', 'input', 'training'] as const
export type Use = (typeof USES)[number]

export interface Preset {
  readonly name: PresetName
  readonly description: string
  readonly refuse: readonly Kind[]
  readonly usage: Readonly<Record<Use, boolean>>
  readonly attribution?: string
}

export function loadPreset(name: PresetName): Preset {
  const text = readFileSync(new URL(`../../config/presets/${name}.yaml`, import.meta.url), 'utf8')
  return { name, refuse: [], ...parse(text) }
}
