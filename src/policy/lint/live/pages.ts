// What the site's pages want, against what robots.txt lets crawlers see.
import type { Client } from '../../../clients/client.js'
import { groupFor } from '../../file-rules.js'
import { writtenRules } from '../../publish/render.js'
import { hasDirective } from '../../usage/page-statement.js'
import type { Located } from '../finding.js'
import { clientsNamed, refusalOf, type Subject, shutOutBy } from '../subject.js'
import { clipped, listed } from '../words.js'
import { type Answer, headOf, isLogin, type Prober, targetOf, webUrl } from './prober.js'
import { type Listed, readSitemaps } from './sitemaps.js'

const MAX_PAGES = 6
const MAX_IMAGES = 3
const MAX_DISALLOWED = 5
const IMAGE_TAG = /^(?:og:image(?::url|:secure_url)?|twitter:image(?::src)?)$/
/** Paths are sometimes disallowed because a GET does something there, or bans whoever sends it. */
const RISKY =
  /[*?]|log_?-?out|sign_?-?out|delete|remove|unsubscribe|cron|install|upgrade|update|reset|trap|honey|blackhole|cgi-bin|\.php/i

/** Evenly from first to last, since a sitemap's sections differ more than its neighbours do. */
const spread = <T>(items: readonly T[], count: number): T[] =>
  items.filter((_, index) => index % Math.ceil(items.length / count) === 0)

function* toLogin(what: string, { url, line }: Listed, answer: Answer | undefined): Iterable<Located> {
  if (!answer?.next || !isLogin(answer.next) || isLogin(url)) return
  yield {
    file: 'robots.txt',
    line,
    code: 'redirects-to-login',
    topic: what,
    message: `The ${what} ${clipped(targetOf(url))} redirects to a login (${clipped(answer.next.origin + answer.next.pathname)}), so crawlers never get it.`,
    fix: 'Serve it without a login, or stop pointing crawlers to it.',
  }
}

function* disallowedPages({ policy }: Subject, search: Client, pages: readonly Listed[]): Iterable<Located> {
  // That the whole site is closed has been said.
  if (shutOutBy(policy, search)) return
  const byLine = new Map<number, string[]>()
  for (const path of pages.map(({ url }) => targetOf(url))) {
    const line = refusalOf(policy, search, path)?.line
    if (line)
      byLine
        .set(line, byLine.get(line) ?? [])
        .get(line)
        ?.push(path)
  }
  for (const [line, paths] of byLine) {
    yield {
      file: 'robots.txt',
      line,
      code: 'sitemap-url-disallowed',
      topic: String(line),
      message: `The sitemap asks search engines to index ${listed(paths)}, which this rule forbids them to fetch.`,
      fix: 'Narrow the rule, or take those pages out of the sitemap.',
    }
  }
}

async function* socialImages(
  { policy, classifier }: Subject,
  prober: Prober,
  pages: readonly Answer[],
): AsyncIterable<Located> {
  const found = pages.flatMap((page) =>
    headOf(page).metas.flatMap(
      ([name, content]) => (IMAGE_TAG.test(name) && content && webUrl(content, page.url)) || [],
    ),
  )
  const images = [...new Map(found.map((url) => [url.href, url])).values()].filter((url) => prober.owns(url))
  const previews = clientsNamed(classifier, ['Twitterbot', 'facebookexternalhit', 'LinkedInBot'])
  for (const client of previews.filter((each) => !shutOutBy(policy, each))) {
    for (const path of images.map(targetOf)) {
      const refusal = refusalOf(policy, client, path)
      if (!refusal) continue
      yield {
        file: refusal.file,
        line: refusal.line,
        code: 'social-image-disallowed',
        message: `This closes the social-card image ${clipped(path)} to ${client.name}, so shared links show no picture.`,
        fix: 'Add an Allow for the image or its folder to this group.',
      }
    }
  }
  for (const url of images.slice(0, MAX_IMAGES))
    yield* toLogin('social-card image', { url, line: 0 }, await prober.follow(url))
}

async function* hiddenNoindex(
  { policy }: Subject,
  prober: Prober,
  search: Client,
  pages: readonly Listed[],
): AsyncIterable<Located> {
  const parsed = policy.robots?.parsed
  const section = parsed && (groupFor(parsed, search) ?? parsed.section('*'))
  const fromRules = writtenRules(section, 'disallow').map(({ written }) => written.replace(/\$$/, ''))
  const paths = [...new Set([...fromRules, ...pages.map(({ url }) => targetOf(url))])]
  const closed = paths.filter((path) => !RISKY.test(path) && refusalOf(policy, search, path))
  for (const path of spread(closed, MAX_DISALLOWED)) {
    const answer = await prober.get(new URL(prober.site.origin + path))
    if (answer?.status !== 200) continue
    const tags = headOf(answer).metas.filter(([name]) => name === 'robots' || search.tokens.includes(name))
    const lists = [answer.headers.get('x-robots-tag') ?? '', ...tags.map(([, content]) => content)]
    if (!lists.some((list) => ['noindex', 'none'].some((word) => hasDirective(list, word, search)))) continue
    yield {
      file: 'robots.txt',
      line: refusalOf(policy, search, path)?.line ?? 0,
      code: 'noindex-disallowed',
      message: `${clipped(path)} says noindex, but this rule keeps search engines from seeing that, so its URL can still be listed.`,
      fix: 'To keep the page out of search results, delete the rule and keep the noindex.',
    }
  }
}

export async function* checkPages(subject: Subject, prober: Prober): AsyncIterable<Located> {
  const [search] = clientsNamed(subject.classifier, ['Googlebot']) as [Client]
  const { pages, remarks } = await readSitemaps(subject.policy, prober)
  yield* remarks
  yield* disallowedPages(subject, search, pages)
  const home = await prober.follow(new URL('/', prober.site))
  const answers = home ? [home] : []
  const open = pages.filter(({ url }) => !refusalOf(subject.policy, search, targetOf(url)))
  for (const page of spread(open, MAX_PAGES)) {
    const answer = await prober.follow(page.url)
    yield* toLogin('sitemap URL', page, answer)
    if (answer) answers.push(answer)
  }
  yield* socialImages(subject, prober, answers)
  yield* hiddenNoindex(subject, prober, search, pages)
}
