import { VERSION } from '../../version.js'

export interface Download {
  readonly maxBytes: number
  readonly redirect: 'follow' | 'error'
}

/** The body of a 200 answer. Anything else throws. */
export async function download(
  fetcher: typeof fetch,
  url: string,
  { maxBytes, redirect }: Download,
  signal: AbortSignal,
): Promise<string> {
  const response = await fetcher(url, { redirect, signal, headers: { 'User-Agent': `robotgate/${VERSION}` } })
  const downgraded = /^https:/i.test(url) && response.url.startsWith('http:')
  if (response.status !== 200 || downgraded) {
    await response.body?.cancel()
    throw new Error(downgraded ? 'redirected from https to http' : `status ${response.status}`)
  }
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of response.body ?? []) {
    size += chunk.length
    checkSize(size, maxBytes)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks).toString()
}

export function checkSize(size: number, maxBytes: number): void {
  if (size > maxBytes) throw new Error(`larger than ${maxBytes / 1024} KiB`)
}
