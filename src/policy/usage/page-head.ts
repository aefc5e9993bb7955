import { StringDecoder } from 'node:string_decoder'
import { Parser } from 'htmlparser2'

/** What a page's head says about itself. */
export interface PageHead {
  /** Each meta tag's lower-case name or property, and its content. */
  readonly metas: [name: string, content: string][]
  /** The text of each JSON-LD script. */
  readonly linkedData: string[]
}

const HEAD_ELEMENTS: ReadonlySet<string> = new Set(
  'html head meta link title base style script noscript template'.split(' '),
)

/** No head nests this deep, and the parser's cost for each tag grows with the depth. */
const MAX_DEPTH = 256

/** Tokenises HTML as it arrives, until the body begins. */
export class HeadParser {
  readonly head: PageHead = { metas: [], linkedData: [] }
  finished = false
  private depth = 0
  private inHead = false
  private inLinkedData = false
  /** What stands inside noscript or template is not part of the page. */
  private inertDepth = 0
  private readonly decoder = new StringDecoder()
  private readonly parser = new Parser({
    onopentag: (name, attributes) => this.open(name, attributes),
    onclosetag: (name) => this.close(name),
    ontext: (text) => {
      if (this.inLinkedData) this.head.linkedData[this.head.linkedData.length - 1] += text
    },
  })

  write(bytes: Buffer): void {
    if (!this.finished) this.parser.write(this.decoder.write(bytes))
  }

  private open(name: string, attributes: Record<string, string>): void {
    if (++this.depth > MAX_DEPTH) this.finish()
    if (name === 'noscript' || name === 'template') this.inertDepth++
    if (this.inertDepth > 0 && name !== 'body') return
    if (name === 'head') this.inHead = true
    else if (name === 'meta') {
      const key = attributes.name ?? attributes.property ?? attributes['http-equiv']
      if (key) this.head.metas.push([key.trim().toLowerCase(), attributes.content ?? ''])
    } else if (name === 'script' && /^\s*application\/ld\+json/i.test(attributes.type ?? '')) {
      this.inLinkedData = true
      this.head.linkedData.push('')
      // A stray element inside an explicit head does not end it: tag managers put them there.
    } else if (name === 'body' || (!this.inHead && !HEAD_ELEMENTS.has(name))) this.finish()
  }

  private finish(): void {
    this.finished = true
    this.parser.pause()
  }

  private close(name: string): void {
    this.depth--
    if (name === 'noscript' || name === 'template') this.inertDepth--
    if (name === 'head') this.inHead = false
    this.inLinkedData = false
  }
}
