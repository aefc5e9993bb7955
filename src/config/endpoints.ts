import { isIP } from 'node:net'
import { BadValue, textAs, textOrNumber } from './values.js'

export interface Origin {
  /** As shown to the owner. */
  readonly href: string
  readonly secure: boolean
  /** The Host header for a request that brings none. */
  readonly host: string
  readonly address: { host: string; port: number } | { path: string }
}

export interface Listen {
  readonly host: string
  readonly port: number
}

const unbracket = (host: string): string => host.replace(/^\[|\]$/g, '')

const socketPathIn = (text: string): string | undefined => /^unix:(?:\/\/)?(.+)$/.exec(text)?.[1]

export const isUrl = (text: string): boolean => /^https?:\/\//i.test(text)

export function originOf(url: URL): Origin {
  const secure = url.protocol === 'https:'
  const address = { host: unbracket(url.hostname), port: Number(url.port || (secure ? 443 : 80)) }
  return { href: url.origin, secure, host: url.host, address }
}

function readUrl(text: string): URL {
  if (!URL.canParse(text)) throw new BadValue(`"${text}" is not a valid URL`)
  const url = new URL(text)
  if (url.username || url.password) throw new BadValue('must not hold a user name or password')
  return url
}

export const origin = textAs((text): Origin => {
  const socketPath = socketPathIn(text)
  if (socketPath) return { href: text, secure: false, host: 'localhost', address: { path: socketPath } }
  if (!isUrl(text)) {
    const example = /^[\w.-]+:\d+$/.test(text) ? `http://${text}` : 'http://localhost:3000'
    throw new BadValue(`"${text}" must start with http://, https:// or unix:, as in ${example}`)
  }
  const url = readUrl(text)
  if (url.pathname !== '/' || url.search) {
    throw new BadValue(`must have no path, because targets are forwarded unchanged: use ${url.origin}`)
  }
  return originOf(url)
})

/** A URL, or the path of a folder or file. */
export const location = textAs((text) => {
  if (!text) throw new BadValue('is empty')
  return isUrl(text) ? readUrl(text).href : text
})

function readListen(text: string): Listen {
  const [, written = '127.0.0.1', port] = /^(?:(\[.+\]|[^:]*):)?(\d{1,5})$/.exec(text) ?? []
  const host = written === 'localhost' ? '127.0.0.1' : unbracket(written) || '0.0.0.0'
  if (isIP(host) && Number(port) <= 65535) return { host, port: Number(port) }
  throw new BadValue(`"${text}" is not an IP address and port, such as 127.0.0.1:8080, 0.0.0.0:80 or [::]:80`)
}

export const listen = textAs(readListen, textOrNumber)

/** An address and port, or `unix:` and the path of a socket. */
export const listenOrSocket = textAs((text): Listen | { path: string } => {
  const path = socketPathIn(text)
  return path ? { path } : readListen(text)
}, textOrNumber)

export const dnsServer = textAs((text) => {
  if (isIP(text) || isIP(unbracket(text.replace(/:\d{1,5}$/, '')))) return text
  throw new BadValue(`"${text}" is not an IP address with an optional port, such as 127.0.0.53 or [::1]:5353`)
})
