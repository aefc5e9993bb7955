import type { Transform } from 'node:stream'
import { createBrotliDecompress, createUnzip } from 'node:zlib'

const DECODERS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
])

/** A stream that undoes this Content-Encoding, if it is one that we read. */
export const decoderFor = (coding: string | undefined): Transform | undefined =>
  DECODERS.get(coding?.trim().toLowerCase() ?? '')?.()
