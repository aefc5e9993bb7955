import { pipeline } from 'node:stream/promises'
import { isUrl } from '../config/endpoints.js'
import { ConfigError } from '../config/problems.js'
import { type CrawlerKind, createFetch, IdentityError, RefusedError, termsOf } from '../crawler/index.js'
import { inert, paint } from '../insight/terminal.js'
import { reasonFor } from '../policy/origin-socket.js'
import { EXIT, print, say, table } from './output.js'

export interface FetchOptions {
  agent: string
  kind?: CrawlerKind
}

function explainFailure(url: string, error: Error): void {
  if (error instanceof RefusedError) {
    say(`${paint('red', 'Refused', process.stderr)}: ${inert(error.url)}`)
    say(table([['Rule', inert(`${error.rule}  ${error.detail}`)]]))
  } else say(inert(`Cannot fetch ${url}: ${reasonFor(error.cause ?? error)}`))
}

export async function fetchUrl(url: string, { agent, kind }: FetchOptions): Promise<void> {
  if (!isUrl(url) || !URL.canParse(url))
    throw new ConfigError([`${inert(url)} is not a URL that starts with http:// or https://`])
  try {
    const response = await createFetch({ userAgent: agent, kind })(url)
    for (const [term, text] of Object.entries(termsOf(response))) say(inert(`Terms: ${term}: ${text}`))
    // A terminal would act on control characters in the page. A pipe or a file gets the exact bytes.
    if (process.stdout.isTTY) print((await response.text()).trimEnd().split(/\r?\n/).map(inert).join('\n'))
    else if (response.body) await pipeline(response.body, process.stdout, { end: false })
    if (!response.ok) say(inert(`${response.url} answered ${response.status}`))
    process.exitCode = response.ok ? EXIT.fine : EXIT.refused
  } catch (error) {
    if (error instanceof IdentityError) throw new ConfigError([inert(error.message)])
    if ((error as NodeJS.ErrnoException).code === 'EPIPE') return
    explainFailure(url, error as Error)
    process.exitCode = EXIT.refused
  }
}
