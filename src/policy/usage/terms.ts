import type { Preset } from '../../config/preset.js'
import { fromBytes } from '../../robots/encoding.js'
import type { Key, RobotsRecord } from '../../robots/records.js'
import type { RobotsFile } from '../../robots/robots-file.js'
import type { Section } from '../../robots/section.js'
import type { Binding } from '../file-rules.js'
import type { SitePolicy } from '../site-policy.js'
import { writeContentUsage } from './dialects.js'

/** The conditions on which an AI client gets a page. */
export interface Terms {
  attribution?: string
  /** A licence's name or URL. */
  license?: string
  /** The URL of an RSL licence. */
  rsl?: string
  copyright?: string
}

const FIELDS: Partial<Record<Key, keyof Terms>> = {
  'ai-attribution': 'attribution',
  'ai-license': 'license',
  license: 'rsl',
}
const MAX_HEADER_VALUE = 500

function termsIn(records: readonly RobotsRecord[]): Terms {
  const terms: Terms = {}
  for (const { key, value } of records) {
    const field = key && FIELDS[key]
    if (field && value) terms[field] ??= fromBytes(value)
  }
  return terms
}

const known = new WeakMap<Section | RobotsFile, Terms>()

/** A client's own group first. Terms restrict nobody, so it also gets those of `*` and of the file as a whole. */
function termsOfFile(file: RobotsFile, section: Section | undefined): Terms {
  let terms = known.get(section ?? file)
  if (!terms) {
    const firstGroupAt = file.groups[0]?.agents[0]?.line ?? Number.POSITIVE_INFINITY
    terms = termsIn([
      ...[section, file.section('*')].flatMap(
        (each) => each?.records(...(Object.keys(FIELDS) as Key[])) ?? [],
      ),
      ...file.records.filter(({ line }) => line < firstGroupAt),
    ])
    known.set(section ?? file, terms)
  }
  return terms
}

export function siteTerms(
  policy: SitePolicy | undefined,
  bindings: readonly Binding[],
  preset: Preset | undefined,
): Terms {
  const terms: Terms = preset?.attribution ? { attribution: preset.attribution } : {}
  for (const file of [policy?.robots, policy?.ai]) {
    if (file)
      Object.assign(terms, termsOfFile(file.parsed, bindings.find((each) => each.file === file)?.section))
  }
  return terms
}

/** Outside text as one line of ASCII. */
const headerText = (text: string): string =>
  Buffer.from(text.replace(/\s+/g, ' ').slice(0, MAX_HEADER_VALUE))
    .toString('latin1')
    .replace(/[^ -~]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`)

function linkTo(text: string | undefined, parameters: string): string[] {
  if (!text || text.length > MAX_HEADER_VALUE || !/^https?:\/\/[^\s<>]+$/i.test(text) || !URL.canParse(text))
    return []
  return ['Link', `<${new URL(text).href}>; rel="license"${parameters}`]
}

/** Names and values, flat. */
export function termsHeaders({ attribution, license, rsl, copyright }: Terms): string[] {
  const headers = [...linkTo(license, ''), ...linkTo(rsl, '; type="application/rsl+xml"')]
  if (attribution) headers.push('AI-Attribution', headerText(attribution))
  if (license) headers.push('AI-License', headerText(license))
  if (copyright) headers.push('AI-Copyright', headerText(copyright))
  return headers
}

/** Only a preset's noes: a yes on every response would contradict the pages that say no for themselves. */
export function presetHeaders(preset: Preset | undefined): string[] {
  if (!preset || preset.usage.training) return []
  const noes = Object.fromEntries(Object.entries(preset.usage).filter(([, allowed]) => !allowed))
  return ['Content-Usage', writeContentUsage(noes), 'tdm-reservation', '1']
}
