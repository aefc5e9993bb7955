import { Readable } from 'node:stream'
import { constants, createGunzip } from 'node:zlib'
import { Parser } from 'htmlparser2'
import { fromBytes } from '../../../robots/encoding.js'
import type { SitePolicy } from '../../site-policy.js'
import { NO_BODY, readCapped } from '../../source.js'
import type { Located } from '../finding.js'
import { clipped } from '../words.js'
import { type Answer, type Prober, webUrl } from './prober.js'

const MAX_SITEMAPS = 5

/** A URL, and the Sitemap line of robots.txt that leads to it. */
export interface Listed {
  readonly url: URL
  readonly line: number
}

interface Sitemap {
  readonly isIndex: boolean
  readonly locations: readonly string[]
}

async function textOf({ body }: Answer): Promise<string> {
  if (body[0] !== 0x1f || body[1] !== 0x8b) return body.toString()
  // The body may have been cut at the size limit.
  const unzipped = Readable.from([body]).pipe(createGunzip({ finishFlush: constants.Z_SYNC_FLUSH }))
  return (await readCapped(unzipped).catch(() => NO_BODY)).toString()
}

/** XML, a feed (whose links are not read), or one URL a line. Undefined for anything else. */
function parseSitemap(text: string): Sitemap | undefined {
  if (/^\s*https?:\/\//.test(text)) return { isIndex: false, locations: text.trim().split(/\s+/) }
  const locations: string[] = []
  const open: string[] = []
  let root = ''
  let content = ''
  const handlers = {
    onopentagname(name: string): void {
      open.push(name.replace(/^.*:/, ''))
      root ||= open[0] ?? ''
      content = ''
    },
    ontext(piece: string): void {
      content += piece
    },
    onclosetag(): void {
      // Deeper ones are a page's images and videos.
      if (open.pop() === 'loc' && open.length === 2) locations.push(content.trim())
    },
  }
  // Never ended, so that a location cut short at the size limit is not closed and taken whole.
  new Parser(handlers, { xmlMode: true }).write(text)
  if (!['urlset', 'sitemapindex', 'rss', 'feed'].includes(root)) return undefined
  return { isIndex: root === 'sitemapindex', locations }
}

/** The site's pages, by its first few sitemaps. With no Sitemap line, /sitemap.xml is tried. */
export async function readSitemaps(
  policy: SitePolicy,
  prober: Prober,
): Promise<{ pages: Listed[]; remarks: Located[] }> {
  const listedAt = (text: string, line: number): Listed[] => {
    const url = text ? webUrl(text, prober.site) : undefined
    return url ? [{ url, line }] : []
  }
  const declared = (policy.robots?.parsed.records ?? [])
    .filter(({ key }) => key === 'sitemap')
    .flatMap(({ value, line }) => listedAt(fromBytes(value), line))
  const isOwn = ({ url }: Listed): boolean => prober.owns(url)
  let queue = declared.length > 0 ? declared.filter(isOwn) : listedAt('/sitemap.xml', 0)
  let pages: Listed[] = []
  const file = policy.files.robots.name
  const remarks = declared
    .filter((each) => !isOwn(each))
    .map(({ url, line }): Located => {
      const message = `This sitemap is on ${url.host}, and lint asks only the site that you named.`
      return { file, line, code: 'not-checked', message, fix: `To check it, run lint on ${url.origin}` }
    })
  for (let read = 0; read < Math.min(MAX_SITEMAPS, queue.length); read++) {
    const { url, line } = queue[read] as Listed
    const answer = await prober.follow(url)
    if (!answer || (answer.next && !prober.owns(answer.next))) continue
    const sitemap = answer.status === 200 ? parseSitemap(await textOf(answer)) : undefined
    const found = sitemap?.locations.flatMap((text) => listedAt(text, line)).filter(isOwn) ?? []
    if (sitemap?.isIndex) queue = queue.concat(found)
    else pages = pages.concat(found)
    if (sitemap || line === 0) continue
    const fault = answer.status === 200 ? 'is not a sitemap' : `answers ${answer.status}`
    const message = `${clipped(url.href)} ${fault}, so search engines learn of no pages from it.`
    remarks.push({ file, line, code: 'sitemap-unreadable', message, fix: 'Correct the URL, or delete it.' })
  }
  return { pages, remarks }
}
