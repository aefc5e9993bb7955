import type { Transform } from 'node:stream'
import { createBrotliDecompress, createUnzip } from 'node:zlib'

const DECODERS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
])

/** An Accept-Encoding without the codings that we cannot read. */
export function readableCodings(accepted: string): string {
  const codings = accepted.split(',')
  const readable = codings.filter((coding) => {
    const name = coding.replace(/;.*/s, '').trim().toLowerCase()
    return name === 'identity' || DECODERS.has(name)
  })
  return readable.join(',').trim() || 'identity'
}

/** A stream that undoes this Content-Encoding, if it is one that we read. */
export const decoderFor = (coding: string | undefined): Transform | undefined =>
  DECODERS.get(coding?.trim().toLowerCase() ?? '')?.()
