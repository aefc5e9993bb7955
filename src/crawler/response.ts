import { HeadReader, isHtml } from '../policy/usage/head-reader.js'
import type { PageHead } from '../policy/usage/page-head.js'

/** Frees the connection of a response that nobody will read. */
export const discard = (response: Response): void => void response.body?.cancel().catch(() => {})

/** Sets the two properties that the Response constructor cannot, on its clones too. */
export function arrivedAt(response: Response, url: string, redirected: boolean): Response {
  const clone = (): Response => arrivedAt(Response.prototype.clone.call(response), url, redirected)
  return Object.defineProperties(response, {
    url: { value: url, configurable: true },
    redirected: { value: redirected, configurable: true },
    clone: { value: clone, configurable: true },
  })
}

function readHead(body: ReadableStream<Uint8Array>): Promise<PageHead> {
  const chunks = body.getReader()
  return new Promise<PageHead>((resolve, reject) => {
    // No headers: fetch has already undone the Content-Encoding.
    const reader = new HeadReader({}, resolve)
    const feed = async (): Promise<void> => {
      let chunk = await chunks.read()
      while (!chunk.done && reader.write(Buffer.from(chunk.value))) chunk = await chunks.read()
    }
    feed()
      .catch(reject)
      .finally(() => reader.end())
  }).finally(() => void chunks.cancel().catch(() => {}))
}

/** The head of an HTML response, and a response that still has its whole body. */
export async function peekAtHead(response: Response): Promise<{ response: Response; head?: PageHead }> {
  if (!response.body || !isHtml(response.headers.get('content-type') ?? undefined)) return { response }
  const [forUs, forCaller] = response.body.tee()
  return { response: new Response(forCaller, response), head: await readHead(forUs) }
}
