export const SECRET = 'a secret for the tests'

const ALWAYS = { 'accept-language': 'en-GB,en;q=0.9', 'accept-encoding': 'gzip, deflate' }

/** What a browser sends over plain http. */
export const PAGE = { ...ALWAYS, accept: 'text/html,application/xhtml+xml,*/*;q=0.8' }
export const IMAGE = { ...ALWAYS, accept: 'image/webp,*/*', referer: 'http://example.org/' }
export const SCRIPTED = { ...ALWAYS, accept: 'application/json' }

export const answerLink = (page) => /href="(\/\.robotgate[^"]+)"/.exec(page)[1].replace('&#38;', '&')

export const cookieOf = (setCookie) => String(setCookie).split(';')[0]
