import { parseRobots } from '../../src/index.js'
import { readAsGoogle } from './google-reading.js'

/** How the published file breaks its promise: a change for a crawler it does not name, or an opening. */
export function brokenPromises(original, published, tokens, paths) {
  const { tokens: written } = parseRobots(published.subarray(original.length))
  // Google's parser knows `AI2Bot` only as `AI`.
  const named = new Set([...written, ...written.map((token) => /^[a-z_-]*/.exec(token)[0])])
  const broken = []
  for (const [reading, read] of Object.entries({ ours: parseRobots, google: readAsGoogle })) {
    const [before, after] = [read(original), read(published)]
    for (const token of tokens) {
      for (const path of paths) {
        const [was, is] = [before.check(token, path).allowed, after.check(token, path).allowed]
        if (was !== is && (is || !named.has(token.toLowerCase())))
          broken.push(`${reading}: ${token} ${path} is now ${is}`)
      }
    }
  }
  return broken
}
