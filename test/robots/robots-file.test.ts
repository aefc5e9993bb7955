import { describe, expect, test } from 'vitest'
import { parseRobots } from '../../src/index.js'

const allowed = (text, token, path) => parseRobots(text).check(token, path).allowed

describe('groups', () => {
  const text =
    'User-agent: *\nDisallow: /a\n\nUser-agent: Foo\nDisallow: /b\n\nuser-agent: FOO\nDisallow: /c\n'

  test('those of one name merge, and never mix with *', () => {
    const robots = parseRobots(text)
    expect(robots.check('foo', '/a')).toEqual({ allowed: true })
    expect(robots.check('foo', '/b')).toEqual({ allowed: false, line: 5 })
    expect(robots.check('foo', '/c')).toEqual({ allowed: false, line: 8 })
    expect(robots.check('bar', '/a')).toEqual({ allowed: false, line: 2 })
  })

  test.each([
    ['MJ12bot', 'MJ12bot', true],
    ['MJ12bot', 'MJ', false],
    ['ChatGPT Agent', 'chatgpt agent', true],
    ['ChatGPT Agent', 'ChatGPT', false],
    ['bigsur.ai', 'bigsur.ai', true],
    ['iaskspider/2.0', 'iaskspider', true],
    ['Googlebot*', 'Googlebot', true],
    ['Googlebot', 'Googlebot/2.1', true],
    ['Googlebot', 'Googlebot-Image', false],
    ['*bot', 'anybot', false],
    ['* and more', 'anybot', true],
    ['', '', false],
  ])('"User-agent: %s" names %s: %s', (name, token, named) => {
    expect(allowed(`User-agent: ${name}\nDisallow: /`, token, '/x')).toBe(!named)
  })

  test.each([
    ['Crawl-delay: 5', true],
    ['Content-Signal: ai-train=no', true],
    ['Content-Usage: train-ai=n', true],
    ['AI-Attribution: required', true],
    ['AI-Anything: x', true],
    ['Sitemap: https://example.org/s.xml', false],
    ['Host: example.org', false],
    ['# a comment', false],
    ['', false],
  ])('"%s" ends a run of names: %s', (line, ends) => {
    expect(allowed(`User-agent: a\n${line}\nUser-agent: b\nDisallow: /`, 'a', '/x')).toBe(ends)
  })

  test('rules before any name bind nobody', () => {
    expect(allowed('Disallow: /\nUser-agent: *\nDisallow: /a', 'a', '/x')).toBe(true)
  })
})

describe('rules', () => {
  test.each([
    ['Allow: /p\nDisallow: /', '/page', true],
    ['Disallow: /p\nAllow: /p', '/page', true],
    ['Allow: /page\nDisallow: /*.htm', '/page.htm', false],
    ['Disallow: /*.php$', '/a.php?x', true],
    ['Disallow: /*.php$', '/a.php.php', false],
    ['Disallow: /*.php$', 'https://example.org/a.php#top', false],
    ['Disallow: *.pdf', '/a/b.pdf', false],
    ['Disallow: private', '/private', true],
    ['Disallow:', '/', true],
    ['Disallow: /', '/robots.txt', true],
    ['Disallow: /\nAllow: /d/index.html', '/d/', true],
    ['Disallow: /a # /b', '/a', false],
    ['# Disallow: /a', '/a', true],
    ['Disalow: /a', '/a', false],
    ['Disallow /a', '/a', false],
    ['Disallow: /voilà', '/voil%c3%a0', false],
    ['Disallow: /voil%C3%A0', '/voilà', false],
    ['Disallow: /my files/', '/my%20files/x', false],
    ['Disallow: /~me', '/%7Eme', false],
    ['Disallow: /a/b', '/a%2Fb', true],
    ['Disallow: /foo-%24', '/foo-$', false],
    ['Disallow: /a%2Ab', '/axb', true],
    ['AI-Disallow: /', '/a', true],
  ])('%j on %s', (rules, path, expected) => {
    expect(allowed(`User-agent: *\n${rules}`, 'bot', path)).toBe(expected)
  })

  test('keeps the bytes of a file that is not UTF-8', () => {
    expect(allowed(Buffer.from('User-agent: *\nDisallow: /caf\xe9', 'latin1'), 'bot', '/caf%E9')).toBe(false)
  })
})

describe('files as people save them', () => {
  const clean = 'User-agent: GPTBot\nDisallow: /a\nAllow: /a/b\n'

  test.each([
    ['a byte order mark', `\uFEFF${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['bare CR', clean.replaceAll('\n', '\r')],
    ['other letter case', 'USER-AGENT: gptbot\ndisallow: /a\nALLOW: /a/b'],
    ['stray spaces', '  User-agent :\tGPTBot  \n\tDisallow:/a \n Allow  :  /a/b\t'],
  ])('with %s', (_name, text) => {
    for (const robots of [parseRobots(text), parseRobots(new TextEncoder().encode(text))]) {
      expect(robots.check('GPTBot', '/a')).toEqual({ allowed: false, line: 2 })
      expect(robots.check('GPTBot', '/a/b')).toEqual({ allowed: true, line: 3 })
    }
  })
})

describe('limits', () => {
  test('reads 2 MiB, and never half a rule', () => {
    const start = 'User-agent: *\n#'
    const inside = '\nDisallow: /inside\nDisallow: /'
    const robots = parseRobots(
      `${start}${'x'.repeat(2 ** 21 - start.length - inside.length)}${inside}outside\n`,
    )
    expect(robots.check('bot', '/inside').allowed).toBe(false)
    expect(robots.check('bot', '/outside').allowed).toBe(true)
  })

  test('a pattern that would stall a backtracking matcher is answered', () => {
    const robots = parseRobots(`User-agent: *\nDisallow: /${'*a'.repeat(20_000)}*b`)
    expect(robots.check('bot', `/${'a'.repeat(60_000)}`).allowed).toBe(true)
    expect(robots.check('bot', `/${'a'.repeat(60_000)}b`).allowed).toBe(false)
  })
})
