// The keys for scrapers that pose as browsers.
import { z } from 'zod'
import {
  BadValue,
  duration,
  isOff,
  list,
  numeric,
  oneOf,
  pathPattern,
  rate,
  section,
  textAs,
} from './values.js'

const MIN_SECRET_LENGTH = 16

export const suspects = z
  .preprocess(
    (value) => (isOff(value) ? 'off' : value),
    oneOf(['label', 'limit', 'challenge', 'block', 'off']),
  )
  .prefault('label')
  .describe(
    'For clients that claim to be browsers and do not act like one. label only tells the log and origin.',
  )

/** Stands for all that the `*` group of robots.txt disallows. */
export const DISALLOWED = 'disallowed'

const surgePath = textAs((text) => {
  if (text === DISALLOWED || pathPattern.safeParse(text).success) return text
  throw new BadValue(`"${text}" must start with / or *, like a path in robots.txt, or be "${DISALLOWED}"`)
})

export const surge = list(
  z.strictObject({
    paths: list(surgePath)
      .refine((paths) => paths.length > 0, 'is required')
      .describe(`robots.txt patterns, or "${DISALLOWED}" for all that its * group disallows.`),
    rate: rate.describe('For all visitors without a pass together.'),
  }),
).describe('One budget for the whole site on costly paths. Past it, browsers get the challenge.')

const cookieName = z
  .string()
  .trim()
  .regex(/^[\w!#$%&'*+.^`|~-]+$/, 'must be the name of a cookie')

const signedIn = z.strictObject({
  cookie: list(cookieName).describe('The cookies that hold a session. Authorization is always checked.'),
  check: z
    .string()
    .regex(/^\/[!-~]*$/, 'must be a path, such as /user/settings')
    .describe('A cheap path that answers 2xx only to those who are signed in.'),
})

export const challenge = section({
  kind: oneOf(['wait', 'work'])
    .prefault('wait')
    .describe('wait needs no JavaScript; work is a proof of work.'),
  pass: section({
    lifetime: duration.prefault('7d'),
    rate: rate.prefault('2/s'),
    burst: numeric(z.int().min(1)).prefault(100),
  }).describe('What the challenge earns. The rate is for each pass.'),
  signedIn: signedIn
    .optional()
    .describe('How to ask the origin who is signed in. They are never challenged.'),
}).describe('The page that surge and suspects: challenge show.')

export const secret = z
  .string()
  .min(MIN_SECRET_LENGTH, `must be at least ${MIN_SECRET_LENGTH} characters`)
  .optional()
  .describe('Signs passes. Default: a key kept in stateDir.')
