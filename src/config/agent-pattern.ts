import { isSafePattern } from 'redos-detector'
import { SAMPLE_BROWSERS } from './sample-browsers.js'
import { BadValue, textAs } from './values.js'

/** A client's name, or a pattern over the whole User-Agent. */
export type AgentPattern = string | RegExp

type Trail = ReturnType<typeof isSafePattern>['trails'][number]

const BROWSER_NAME = /^(?:mozilla|chrome|chromium|safari|firefox|edge?|opera|applewebkit|gecko)(?:\/|$)/i
const REGEX = /^\/(.+)\/([a-z]*)$/s
/** `.*` at either end changes nothing about whether a pattern matches. */
const IDLE_ENDS = /^\^?\.\*\??|(?<!\\)\.\*\??\$?$/g
/** An escape, a character class or one character. */
const PIECE = /\\.|\[(?:\\.|[^\]\\])*\]|./gs
const PRINTABLE = [...'a0 -', ...Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index))]

/** Text along one of the routes by which the pattern can match the same input twice. */
function ambiguousInput({ trail }: Trail): string {
  const characters = trail.map(({ a, b }) => {
    const both = new RegExp(`(?=${a.node.source})${b.node.source}`, 'i')
    return PRINTABLE.find((character) => both.test(character)) ?? ''
  })
  return characters.join('').slice(0, 40)
}

/** The pattern's top-level alternatives, which can be judged one by one. */
function alternatives(source: string): string[] {
  const found = ['']
  let depth = 0
  for (const [piece] of source.matchAll(PIECE)) {
    if (piece === '(') depth++
    if (piece === ')') depth--
    if (piece === '|' && depth === 0) found.push('')
    else found[found.length - 1] += piece
  }
  return found
}

function refuseBacktracking(source: string, text: string): void {
  const shape = source.replace(PIECE, (piece) => (piece.length > 1 ? '.' : piece))
  // The detector gives up on long lists of names, which are safe unless something repeats them.
  if (!/\)[*+{]/.test(shape) && (shape.match(/[*+{?(]/g) ?? []).length <= 2 && !/[*+{].*[*+{]/.test(shape))
    return
  const { safe, trails } = isSafePattern(`^(?:${source})$`, { caseInsensitive: true, maxSteps: 4000 })
  if (safe) return
  const longest = trails.toSorted((a, b) => b.trail.length - a.trail.length)[0]
  throw new BadValue(
    longest
      ? `${text} can backtrack badly: it has many ways to match text such as "${ambiguousInput(longest)}…", so one request could stall the gate. Avoid nested or overlapping repeats`
      : `${text} is too complex to prove safe from backtracking. Split it into several patterns`,
  )
}

function compile(source: string, text: string): RegExp {
  try {
    return new RegExp(source, 'i')
  } catch (error) {
    throw new BadValue(`${text} is not a valid pattern: ${(error as Error).message.split(': ').at(-1)}`)
  }
}

function readRegex(text: string): RegExp {
  const [, written, flags] = REGEX.exec(text) ?? []
  if (written === undefined) throw new BadValue(`${text} starts a /regex/ and does not close it`)
  if (flags && flags !== 'i') throw new BadValue(`${text} takes no flags; case is always ignored`)
  const sources = alternatives(written).map((source) => source.replace(IDLE_ENDS, ''))
  const pattern = compile(sources.join('|'), text)
  for (const source of sources) refuseBacktracking(source, text)
  const browser = SAMPLE_BROWSERS.find((userAgent) => pattern.test(userAgent))
  if (browser) throw new BadValue(`${text} matches ordinary browsers, such as "${browser}"`)
  return pattern
}

export const agentPattern = textAs((text): AgentPattern => {
  if (text.startsWith('/')) return readRegex(text)
  if (BROWSER_NAME.test(text))
    throw new BadValue(`"${text}" is part of what browsers send, and names no client`)
  if (/[*|]/.test(text)) {
    throw new BadValue(`"${text}" is not a name. Give whole names such as GPTBot, a /regex/, or use kinds`)
  }
  if (!text) throw new BadValue('is empty')
  return text
})
