import { randomInt } from 'node:crypto'
import type { Client } from '../../clients/client.js'
import { hashText } from './hash.js'

/** What a User-Agent leads one to expect of a client that claims to be a browser, or says nothing. */
export interface Guise {
  readonly silent: boolean
  /** It loads no assets, and may send few headers. */
  readonly isTextBrowser: boolean
  /** Over https. */
  readonly sendsSecFetch: boolean
  readonly hash: number
}

/** Secret, so that nobody can pick a User-Agent that shares a record with somebody else. */
const SEED = randomInt(2 ** 30)

const FIRST_WITH_SEC_FETCH: readonly [RegExp, number][] = [
  [/ Chrome\/(\d+)/, 80],
  [/ Gecko\/[\d.]+ Firefox\/(\d+)/, 90],
  [/ Version\/(\d+\.\d)[\d.]* (?:Mobile\/\w+ )?Safari\//, 16.4],
]

export function guiseOf({ kind }: Client, userAgent: string): Guise | undefined {
  const silent = kind === 'tool' && userAgent === ''
  if (kind !== 'browser' && !silent) return undefined
  return {
    silent,
    isTextBrowser: !silent && !userAgent.startsWith('Mozilla/'),
    sendsSecFetch: FIRST_WITH_SEC_FETCH.some(
      ([version, first]) => Number(version.exec(userAgent)?.[1]) >= first,
    ),
    hash: hashText(userAgent, SEED),
  }
}
