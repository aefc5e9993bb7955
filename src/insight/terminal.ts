import { styleText } from 'node:util'
import type { Action } from '../gate/decision.js'
import type { DecisionRecord } from './log-record.js'

type Style = 'green' | 'red' | 'yellow' | 'bold' | 'dim'

const ACTION_STYLES: Record<Action, Style> = {
  allow: 'green',
  deny: 'red',
  limit: 'yellow',
  challenge: 'yellow',
}

/** Outside text, with the characters that could drive a terminal or reorder a line spelled out. */
export const inert = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    character === '\t' ? ' ' : `\\u${character.codePointAt(0)?.toString(16).padStart(4, '0')}`,
  )

export const paint = (style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string =>
  stream.isTTY && stream.hasColors() ? styleText(style, text, { validateStream: false }) : text

export const paintAction = (action: Action, text: string): string => paint(ACTION_STYLES[action], text)

export const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text

const MIN_REQUEST_WIDTH = 16

/** One line for a terminal `width` columns wide. The address is left out if there is no room for it. */
export function readableLine(
  record: DecisionRecord,
  time: Date,
  width = process.stdout.columns || 120,
): string {
  const { action, enforced, status, name, kind, method, path, address, rule } = record
  const clock = time.toTimeString().slice(0, 8)
  const outcome = `${status} ${(enforced || action === 'allow' ? action : `would ${action}`).padEnd(enforced ? 5 : 11)}`
  const who = shortened(inert(name ?? kind), 20).padEnd(14)
  const request = inert(`${method} ${path}`)
  const room = width - [clock, outcome, who, '', rule ?? ''].join('  ').length
  const shown = shortened(request, Math.max(MIN_REQUEST_WIDTH, room))
  const notes = [rule, room - shown.length >= address.length + 2 && address].filter(Boolean).join('  ')
  return [paint('dim', clock), paintAction(action, outcome), who, shown, paint('dim', notes)]
    .join('  ')
    .trimEnd()
}
