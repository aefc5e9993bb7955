import { isOff } from './values.js'

/** A bare rate is short for `{ rate }`. */
export const limitInFull = (value: unknown): unknown =>
  isOff(value) ? 'off' : typeof value === 'string' ? { rate: value } : (value ?? {})

/** `limits: off` is short for each limit switched off. */
export const limitsInFull = (value: unknown): unknown =>
  isOff(value) ? { crawler: 'off', other: 'off', crawlDelay: false } : (value ?? {})
