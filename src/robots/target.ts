import { canonicalText } from './encoding.js'

/** A request target, in every reading that an origin might give it. */
export interface Target {
  /** The host of an absolute target. */
  readonly authority: string | undefined
  /** Path and query as written, in canonical spelling. */
  readonly written: string
  /** `written` without its query. */
  readonly path: string
  /** What origins resolve it to, where that differs from `written`. */
  readonly resolved: readonly string[]
  readonly hasDotSegment: boolean
  /** Origins disagree on where it leads, so it earns no exemption. */
  readonly ambiguous: boolean
}

const ABSOLUTE = /^[a-z][a-z0-9+.-]*:\/\/(?:[^/?#]*@)?([^/?#]*)/i
const MAY_RESOLVE = /[%;]|\/[/.]/
const DOT_SEGMENT = /\/\.\.?(?:\/|$)/
const LEADING_HOST = /^\/+[^/]*/
const AMBIGUOUS = /%2F|%5C|;/
/** The escapes of `! & ' ( ) + , / : ; = @`, which origins decode before they look a path up. */
const RESERVED_ESCAPE = /%(?:2[16-9BCF]|3[ABD]|40)/g
const AS_WRITTEN: readonly string[] = []

const mergeSlashes = (path: string): string => path.replace(/\/{2,}/g, '/')
const dropParameters = (path: string): string => path.replace(/;[^/]*/g, '')
const decodeReserved = (path: string): string =>
  path.replace(RESERVED_ESCAPE, decodeURIComponent).replaceAll('%5C', '/')

function removeDotSegments(path: string): string {
  const kept: string[] = []
  const segments = path.split('/').slice(1)
  for (const segment of segments) {
    if (segment === '..') kept.pop()
    else if (segment !== '.') kept.push(segment)
  }
  if (segments.at(-1) === '.' || segments.at(-1) === '..') kept.push('')
  return `/${kept.join('/')}`
}

// Servers differ: nginx decodes `%2F` and merges slashes before dots, URL parsers do neither, and Java
// servers drop `;parameters`. To `new URL(target, base)`, `//a/b` is the path `/b` on the host `a`.
function resolvePath(path: string): Set<string> {
  const resolved = new Set<string>()
  for (const spelling of new Set([path, decodeReserved(path), decodeReserved(dropParameters(path))])) {
    resolved.add(removeDotSegments(mergeSlashes(spelling)))
    resolved.add(mergeSlashes(removeDotSegments(spelling)))
    if (spelling.startsWith('//')) resolved.add(removeDotSegments(spelling.replace(LEADING_HOST, '')))
  }
  return resolved
}

/** Path and query of a target or URL, with the host that an absolute one names. */
export function splitTarget(target: string): { authority: string | undefined; rest: string } {
  if (target.startsWith('/')) return { authority: undefined, rest: target }
  const absolute = ABSOLUTE.exec(target)
  const rest = target.slice(absolute?.[0].length)
  return { authority: absolute?.[1], rest: rest.startsWith('/') ? rest : `/${rest}` }
}

export function readTarget(target: string): Target {
  const { authority, rest } = splitTarget(target)
  const written = canonicalText(rest)
  // Respelling would have escaped a `#`.
  const fragmentAt = written === rest ? -1 : rest.indexOf('#')
  const sent = fragmentAt === -1 ? written : canonicalText(rest.slice(0, fragmentAt))
  const queryAt = sent.indexOf('?')
  const path = queryAt === -1 ? sent : sent.slice(0, queryAt)
  if (fragmentAt === -1 && !MAY_RESOLVE.test(path)) {
    return { authority, written, path, resolved: AS_WRITTEN, hasDotSegment: false, ambiguous: false }
  }
  const query = sent.slice(path.length)
  const hasDotSegment = DOT_SEGMENT.test(decodeReserved(dropParameters(path)))
  return {
    authority,
    written,
    path,
    resolved: [...resolvePath(path)].map((each) => each + query).filter((each) => each !== written),
    hasDotSegment,
    ambiguous: hasDotSegment || fragmentAt !== -1 || AMBIGUOUS.test(path),
  }
}
