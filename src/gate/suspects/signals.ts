/** One bit each, so that a request's signals are a number. */
export const NO_USER_AGENT = 1
export const NO_LANGUAGE = 2
export const NO_ENCODING = 4
export const NO_SEC_FETCH = 8
export const NO_ASSETS = 16
export const NO_REFERRER = 32
export const NO_PAUSES = 64
export const WALKS_INDEXES = 128
export const CRAWLER_RANGE = 256

/** Virus scanners strip Accept-Encoding and caches absorb assets, so those two weigh least. */
const SIGNALS = [
  { bit: NO_USER_AGENT, reason: 'no-user-agent', weight: 2 },
  { bit: NO_LANGUAGE, reason: 'no-accept-language', weight: 2 },
  { bit: NO_ENCODING, reason: 'no-accept-encoding', weight: 1 },
  { bit: NO_SEC_FETCH, reason: 'no-sec-fetch', weight: 2 },
  { bit: NO_ASSETS, reason: 'no-assets', weight: 1 },
  { bit: NO_REFERRER, reason: 'no-referrer', weight: 2 },
  { bit: NO_PAUSES, reason: 'no-pauses', weight: 2 },
  { bit: WALKS_INDEXES, reason: 'walks-indexes', weight: 2 },
  { bit: CRAWLER_RANGE, reason: 'crawler-range', weight: 3 },
]
const CONVICTING_WEIGHT = 5

const CONVICTIONS = Array.from({ length: 2 ** SIGNALS.length }, (_, bits) => {
  const present = SIGNALS.filter(({ bit }) => bits & bit)
  const total = present.reduce((sum, { weight }) => sum + weight, 0)
  return total >= CONVICTING_WEIGHT ? present.map(({ reason }) => reason) : undefined
})

/** The signals by name, if together they make a suspect. */
export const conviction = (signals: number): readonly string[] | undefined => CONVICTIONS[signals]
