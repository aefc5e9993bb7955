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

export function readableLine(record: DecisionRecord, time: Date): string {
  const { action, enforced, status, name, kind, method, path, address, rule } = record
  const outcome = enforced || action === 'allow' ? action : `would ${action}`
  return [
    paint('dim', time.toTimeString().slice(0, 8)),
    paintAction(action, `${status} ${outcome.padEnd(enforced ? 5 : 11)}`),
    inert(name ? `${name} (${kind})` : kind).padEnd(28),
    inert(`${method} ${shortened(path, 100)}`).padEnd(24),
    paint('dim', rule ? `${address}  ${rule}` : address),
  ].join('  ')
}
