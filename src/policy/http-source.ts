import { randomUUID } from 'node:crypto'
import { type IncomingMessage, request } from 'node:http'
import { pipeline } from 'node:stream'
import { VERSION } from '../version.js'
import { decoderFor } from './decompress.js'
import { type Connect, MAX_HEADER_BYTES } from './origin-socket.js'
import { type FileAnswer, NO_BODY, readCapped, type SiteAddress, type Source } from './source.js'

/** Marks this process's own fetches, so that it knows one that comes back to it. */
export const FETCH_HEADER = 'x-robotgate-fetch'
export const FETCH_MARK = randomUUID()
export const LOOP_STATUS = 508

const FETCH_TIMEOUT_MS = 10_000
const MAX_REDIRECTS = 5
const REDIRECTS = new Set([301, 302, 303, 307, 308])
/** Some origins show local callers what the public does not get, so we do not look local. */
const PUBLIC_LOOKING_ADDRESS = '203.0.113.1'

export interface HttpSourceOptions {
  readonly perHost: boolean
  urlOf(path: string, site: SiteAddress): URL
  /** The server to ask for this URL. For the gate it is always the same one. */
  serverFor(url: URL): Connect
}

function get(url: URL, connect: Connect, signal: AbortSignal): Promise<IncomingMessage> {
  const headers = {
    Host: url.host,
    'User-Agent': `robotgate/${VERSION}`,
    Accept: 'text/plain, */*',
    'Accept-Encoding': 'identity',
    'X-Forwarded-For': PUBLIC_LOOKING_ADDRESS,
    'X-Forwarded-Proto': url.protocol.slice(0, -1),
    [FETCH_HEADER]: FETCH_MARK,
  }
  const path = url.pathname + url.search
  return new Promise((resolve, reject) => {
    request(
      { createConnection: () => connect(), path, headers, signal, maxHeaderSize: MAX_HEADER_BYTES },
      resolve,
    )
      .on('error', reject)
      .end()
  })
}

async function readAnswer(response: IncomingMessage): Promise<FileAnswer> {
  const { statusCode: status = 0, headers } = response
  const decoder = decoderFor(headers['content-encoding'])
  const body = await readCapped(decoder ? pipeline(response, decoder, () => {}) : response)
  return { status, body, contentType: headers['content-type'], cacheControl: headers['cache-control'] }
}

function redirectFrom({ statusCode = 0, headers: { location } }: IncomingMessage, url: URL): URL | undefined {
  if (!REDIRECTS.has(statusCode) || !location || !URL.canParse(location, url.href)) return undefined
  const next = new URL(location, url)
  return next.protocol === 'http:' || next.protocol === 'https:' ? next : undefined
}

const withoutWww = ({ hostname }: URL): string => hostname.replace(/^www\./, '')

export function httpSource({ perHost, urlOf, serverFor }: HttpSourceOptions): Source {
  async function fetch(path: string, site: SiteAddress): Promise<FileAnswer> {
    const signal = AbortSignal.timeout(FETCH_TIMEOUT_MS)
    const first = urlOf(path, site)
    let url = first
    for (let hops = 0; ; hops++) {
      const response = await get(url, serverFor(url), signal)
      const { statusCode: status = 0 } = response
      if (status >= 200 && status < 300) return readAnswer(response)
      response.destroy()
      const next = hops < MAX_REDIRECTS && redirectFrom(response, url)
      if (next) url = next
      else {
        // The origin's 404 for a file that lives on another site says nothing about that file.
        const elsewhere = withoutWww(url) !== withoutWww(first)
        return { status: elsewhere && status < 500 ? 302 : status, body: NO_BODY }
      }
    }
  }
  return { perHost, fetch }
}
