// An independent reading of robots.txt, by the rules that Google documents for its parser.

const escapeBytes = (pattern) =>
  pattern.replace(/%[0-9a-f]{2}|[\x80-\xff]/gi, (found) =>
    (found.length > 1 ? found : `%${found.charCodeAt(0).toString(16)}`).toUpperCase(),
  )

function matches(pattern, path) {
  const anchored = pattern.endsWith('$')
  let positions = [0]
  for (const character of anchored ? pattern.slice(0, -1) : pattern) {
    positions =
      character === '*'
        ? Array.from({ length: path.length - positions[0] + 1 }, (_, step) => positions[0] + step)
        : positions.filter((at) => path[at] === character).map((at) => at + 1)
    if (positions.length === 0) return false
  }
  return !anchored || positions.includes(path.length)
}

export function readAsGoogle(bytes) {
  const groups = []
  for (const line of Buffer.from(bytes)
    .toString('latin1')
    .replace(/^\xef\xbb\xbf/, '')
    .split(/\r\n?|\n/)) {
    const content = line.split('#')[0].replace(/^[ \t]+|[ \t]+$/g, '')
    const [, key = '', value] =
      /^([^:]*):[ \t]*(.*)$/s.exec(content) ?? /^(\S+)[ \t]+(\S+)$/.exec(content) ?? []
    const last = groups.at(-1)
    if (/^user[- ]?agent/i.test(key)) {
      const name = /^\*(\s|$)/.test(value) ? '*' : /^[a-z_-]*/i.exec(value)[0].toLowerCase()
      if (last?.rules.length === 0) last.names.add(name)
      else groups.push({ names: new Set([name]), rules: [] })
    } else if (/^(allow|diss?all?ow|diasllow|disallaw)/i.test(key)) {
      const rule = { allow: /^allow/i.test(key), pattern: escapeBytes(value) }
      last?.rules.push(rule)
      if (rule.allow)
        last?.rules.push({ allow: true, pattern: rule.pattern.replace(/\/index\.htm[^/]*$/, '/$$') })
    }
  }
  return {
    check(token, path) {
      const own = groups.filter(({ names }) => names.has(token.toLowerCase()))
      const [best] = (own.length > 0 ? own : groups.filter(({ names }) => names.has('*')))
        .flatMap(({ rules }) => rules.filter(({ pattern }) => pattern && matches(pattern, path)))
        .sort((a, b) => b.pattern.length - a.pattern.length || b.allow - a.allow)
      return { allowed: best?.allow ?? true }
    },
  }
}
