import { bannedCrawler, person, type Visitor, welcomeAssistant } from './visitors.js'

export interface Workload {
  readonly title: string
  readonly visitor: Visitor
  /** The origin answers every path in this folder with `bytes` of `type`. */
  readonly folder: string
  readonly type: string
  readonly bytes: number
  readonly status: number
}

const page = { folder: 'articles', type: 'text/html', bytes: 10 * 1024 }

export const WORKLOADS: Record<string, Workload> = {
  page: { title: '10 KiB page', visitor: person, ...page, status: 200 },
  refusal: { title: 'Refusal', visitor: bannedCrawler, ...page, status: 403 },
  inspected: { title: '10 KiB page, read for an AI client', visitor: welcomeAssistant, ...page, status: 200 },
  large: {
    title: '1 MiB body',
    visitor: person,
    folder: 'downloads',
    type: 'application/octet-stream',
    bytes: 1024 * 1024,
    status: 200,
  },
}

/** Enough that no address reaches a default limit below 200,000 requests a second. */
const ADDRESSES = 20_000
const PATHS = 997

/** Spread over 198.18.0.0/15, the range kept for benchmarks. It appears only in a header. */
function address(index: number): string {
  const offset = index * 6 + 1
  return `198.${18 + (offset >> 16)}.${(offset >> 8) & 255}.${offset & 255}`
}

/** One request from each address, as it goes on the wire. */
export const requestsOf = ({ folder, visitor }: Workload): string[] =>
  Array.from({ length: ADDRESSES }, (_, index) =>
    [
      `GET /${folder}/${2015 + (index % 12)}/item-${index % PATHS} HTTP/1.1`,
      'Host: shop.example',
      ...visitor(index),
      `X-Forwarded-For: ${address(index)}`,
      'X-Forwarded-Proto: https',
      '\r\n',
    ].join('\r\n'),
  )
