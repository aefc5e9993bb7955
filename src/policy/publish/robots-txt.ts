import type { Preset } from '../../config/preset.js'
import { AS_GOOGLE } from '../../robots/groups.js'
import { RobotsFile } from '../../robots/robots-file.js'
import type { SitePolicy } from '../site-policy.js'
import { writeContentSignal } from '../usage/dialects.js'
import { readSignalLine } from '../usage/section-signals.js'
import { TRAINING_GROUP } from '../usage/site-statement.js'
import type { Wishes } from '../usage/statement.js'
import { additionsFor, type Overruled, type Readings } from './additions.js'
import { type Audience, addresseesOf } from './addressees.js'
import { BLOCK_BEGIN, BLOCK_END, MAX_PUBLISHED_BYTES } from './block.js'

export { MAX_PUBLISHED_BYTES }

export const OPEN_TO_ALL = 'User-agent: *\nDisallow:\n'

export interface PublishedRobots {
  readonly bytes: Buffer
  /** The refusals that are enforced although the published file does not show them. */
  readonly overruled: readonly Overruled[]
  readonly tooLarge: boolean
}

/** A preset never says yes to a use to which the site's own file says no anywhere. */
function presetWishes({ usage }: Preset, file: RobotsFile): Wishes {
  const own = file.records
    .filter(({ key }) => key === 'content-signal' || key === 'content-usage')
    .map(readSignalLine)
  const saysNo = (use: keyof Wishes): boolean => own.some(({ wishes }) => wishes[use] === false)
  return Object.fromEntries(
    Object.entries(usage).filter(([use, allowed]) => !allowed || !saysNo(use as keyof Wishes)),
  )
}

function statementGroups(preset: Preset | undefined, file: RobotsFile, isNewFile: boolean): string[] {
  // A preset that refuses nothing leaves an existing file as it is.
  if (!preset || (preset.usage.training && !isNewFile)) return isNewFile ? [OPEN_TO_ALL] : []
  const attribution = preset.attribution ? `AI-Attribution: ${preset.attribution}\n` : ''
  const signal = `User-agent: *\nContent-Signal: ${writeContentSignal(presetWishes(preset, file))}\n${attribution}Disallow:\n`
  return preset.usage.training ? [signal] : [`User-agent: ${TRAINING_GROUP}\nDisallow: /\n`, signal]
}

/** To Google a last group with no rule is still open, and would take in the names that follow it. */
function closingLine([, google]: Readings): string {
  const last = google.groups.at(-1)
  return last && !last.records.some(AS_GOOGLE.endsRun) ? 'Disallow:\n\n' : ''
}

/**
 * The origin's robots.txt with what the rest of the policy adds. `marked`: put the additions between the
 * markers by which the gate ignores them if it ever reads them back.
 */
export function publishRobots(policy: SitePolicy, audience: Audience, marked = true): PublishedRobots {
  const { robots } = policy.files
  const original = robots.state === 'found' ? robots.bytes : Buffer.alloc(0)
  const meant = policy.robots?.parsed ?? new RobotsFile(original)
  const readings: Readings = [meant, new RobotsFile(original, AS_GOOGLE)]
  const { groups, overruled } = additionsFor(addresseesOf(audience, policy), policy, readings)
  groups.push(...statementGroups(audience.owner.preset, meant, !policy.robots))
  if (groups.length === 0) return { bytes: original, overruled, tooLarge: false }

  const body = closingLine(readings) + groups.join('\n')
  const lineBreak = original.length > 0 && original.at(-1) !== 10 ? '\n' : ''
  const block = marked ? `${BLOCK_BEGIN}\n${body}${BLOCK_END}\n` : body
  const bytes = Buffer.concat([original, Buffer.from(lineBreak + block, 'latin1')])
  const tooLarge = bytes.length > MAX_PUBLISHED_BYTES
  return { bytes: tooLarge ? original : bytes, overruled, tooLarge }
}
