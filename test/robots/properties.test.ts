import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isOpenPath } from '../../src/policy/paths.js'
import { PathRules } from '../../src/robots/path-rules.js'
import { parseRobots } from '../../src/robots/robots-file.js'
import { readTarget } from '../../src/robots/target.js'

const seeded = { seed: 9309, numRuns: 3000 }
const textOf = (characters, maxLength) => fc.string({ unit: fc.constantFrom(...characters), maxLength })

function naiveMatch(pattern, path) {
  if (pattern === '') return true
  if (pattern === '$') return path === ''
  if (pattern[0] !== '*') return pattern[0] === path[0] && naiveMatch(pattern.slice(1), path.slice(1))
  return naiveMatch(pattern.slice(1), path) || (path !== '' && naiveMatch(pattern, path.slice(1)))
}

function naiveCheck(rules, path) {
  const [best] = rules
    .map((rule, index) => ({ ...rule, line: index + 2 }))
    .filter(({ pattern }) => naiveMatch(pattern, path))
    .sort((a, b) => b.pattern.length - a.pattern.length || b.allow - a.allow || a.line - b.line)
  return best ? { allowed: best.allow, line: best.line } : { allowed: true }
}

test.each([
  ['few letters, so that patterns overlap', 'ab/', 12],
  ['many letters, so that wildcards branch widely', 'abcdefghijkl', 120],
])('the matcher agrees with a naive one on %s', (_name, letters, maxLength) => {
  const pattern = fc.tuple(
    fc.constantFrom('/', '*', '/*'),
    textOf(`${letters}**`, 5),
    fc.constantFrom('', '', '$'),
  )
  const rule = fc.record({ allow: fc.boolean(), pattern: pattern.map((parts) => parts.join('')) })
  const rules = fc.array(rule, { maxLength, size: 'max' })
  const property = fc.property(rules, fc.array(textOf(letters, 9), { minLength: 5 }), (rules, paths) => {
    const lines = rules.map(({ allow, pattern }) => `${allow ? 'Allow' : 'Disallow'}: ${pattern}`)
    const robots = parseRobots(`User-agent: *\n${lines.join('\n')}`)
    for (const path of paths) expect(robots.check('bot', `/${path}`)).toEqual(naiveCheck(rules, `/${path}`))
  })
  fc.assert(property, { ...seeded, numRuns: 600 })
})

const escaped = (character) =>
  encodeURIComponent(character).replace(/^[^%]$/, () => `%${character.charCodeAt(0).toString(16)}`)
const spellingOf = (segment) =>
  fc
    .tuple(...[...segment].map((each) => fc.constantFrom(each, each, escaped(each))))
    .map((parts) => parts.join(''))
const separator = fc.constantFrom(
  ...[
    '/',
    '/',
    '//',
    '/./',
    '/%2e/',
    '/x/../',
    '/x/%2E%2e/',
    '/open/../',
    '/open/..;/',
    '%2F',
    '%2f',
    '\\',
    '%5C',
    '/x/..%2F',
  ],
)
/** Other ways to write `/${segments.join('/')}` that some origin resolves to it. */
const respelled = (segments) =>
  fc
    .tuple(
      fc.constantFrom('', '', 'http://example.org', 'HTTPS://user@example.org:8443'),
      fc.constantFrom('', '', '/.', '/..', '/open/..', '/.well-known/acme-challenge/../..', '/robots.txt/..'),
      ...segments.flatMap((segment, index) => [
        index ? separator : fc.constantFrom('/', '//'),
        spellingOf(segment),
      ]),
      fc.constantFrom('', '', ';a=b', '#/open/', '#.css'),
    )
    .map((parts) => parts.join(''))

test('no spelling of a path dodges a rule or borrows an exemption', () => {
  const rules = parseRobots('User-agent: *\nDisallow: /private/é:a$\nAllow: /open/\nAllow: /*.css$').section(
    '*',
  ).rules
  const exempt = PathRules.allowing(['/open/', '/*.css$'])
  const property = fc.property(respelled(['private', 'é:a']), (written) => {
    const target = readTarget(written)
    expect(rules.judge(target)).toMatchObject({ allow: false, line: 2 })
    expect(exempt.exempts(target)).toBe(false)
    expect(isOpenPath(target.written)).toBe(false)
  })
  fc.assert(property, seeded)
})

test.each([
  ['Disallow: /\nAllow: /pkg/@scope%2Fname', '/pkg/@scope%2Fname', true],
  ['Disallow: /\nAllow: /pkg/@scope%2Fname', '/pkg/@scope%2Fname/../../secret', false],
  ['Disallow: /wiki/\nAllow: /wiki/Help%3A', '/wiki/Help%3AContents', true],
  ['Disallow: /private/', '/a/../private//../x', false],
  ['Disallow: /private/', '/private/../public', false],
  ['Disallow: /private/', '/public?next=/a/../private/', true],
  ['Disallow: /*//', '/a//b', false],
])('%j on %s', (rules, written, allowed) => {
  const rule = parseRobots(`User-agent: *\n${rules}`).section('*').rules.judge(readTarget(written))
  expect(rule?.allow ?? true).toBe(allowed)
})

test('any bytes parse, and any target gets an answer', () => {
  const property = fc.property(fc.uint8Array(), fc.string({ unit: 'binary' }), (bytes, path) => {
    const robots = parseRobots(Buffer.concat([Buffer.from('User-agent: *\nDisallow: /'), bytes]))
    expect(robots.check('bot', path).allowed).toBeTypeOf('boolean')
    expect(readTarget(path).written).toMatch(/^\/[!-~]*$/)
  })
  fc.assert(property, seeded)
})
