import { OPEN_PATHS } from '../paths.js'
import { type Audience, addresseesOf } from './addressees.js'

/** nginx refuses a parameter longer than 4 KB. */
const NAMES_PER_LINE = 8

/** Inside quotes nginx would eat a backslash before some letters, so odd characters go in hex. */
const literal = (name: string): string =>
  name.replace(/[^\w -]/g, (character) =>
    character === '.' ? '\\.' : `\\x${character.charCodeAt(0).toString(16)}`,
  )

function entries(names: readonly string[], before: string, after: string): string[] {
  return Array.from({ length: Math.ceil(names.length / NAMES_PER_LINE) }, (_, line) => {
    const some = names.slice(line * NAMES_PER_LINE, (line + 1) * NAMES_PER_LINE)
    return `    "~*${before}(?:${some.map(literal).join('|')})${after}" 1;\n`
  })
}

/** The clients that the config refuses everywhere, for nginx to refuse by itself. */
export function writeNginxMap(audience: Audience): string {
  const anywhere: string[] = []
  const asProduct: string[] = []
  const leading: string[] = []
  for (const { client, blockedBy, allowedBy } of addresseesOf(audience)) {
    const { name, entry } = client
    if (!name || !blockedBy || allowedBy || entry?.controlToken) continue
    const list =
      entry?.library || entry?.match === 'leading'
        ? leading
        : entry && entry.match !== 'product'
          ? anywhere
          : asProduct
    list.push(name, ...(entry?.aliases ?? []))
  }
  const map = [
    ...entries(anywhere, '(?:^|[\\s(;,+])', '(?![\\w-])'),
    ...entries(asProduct, '(?:^|compatible; )', '(?:[/;)]| \\(|$)'),
    ...entries(asProduct, '[ (;]', '/'),
    ...entries(leading, '^', '(?:/| \\(|$)'),
  ]
  return `# Include this file in the http block, and put this line in each server block:
#     if ($robotgate_refused) { return 403; }
# It knows whole names only: no paths, patterns, grants, unlisted crawlers or verification.
# Serve the matching robots.txt too (--format robots).

map $http_user_agent $robotgate_agent {
    default 0;
${map.join('')}}

# A refused crawler must still be able to read why.
map $uri $robotgate_refused {
    default $robotgate_agent;
    ~^/\\.well-known/acme-challenge/ 0;
${OPEN_PATHS.map((path) => `    ${path} 0;\n`).join('')}}
`
}
