import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerResponse } from 'node:http'
import { finished } from 'node:stream'
import { pairsOf } from '../gate/app-headers.js'
import type { Decision } from '../gate/decision.js'
import type { Gate, ResponseFacts } from '../gate/gate.js'
import { HeadReader } from '../policy/usage/head-reader.js'
import type { PageHead } from '../policy/usage/page-head.js'

type Chunk = string | Uint8Array
type Method = (...args: unknown[]) => unknown
type Writers = Record<'writeHead' | 'flushHeaders' | 'write' | 'end', Method>

const isChunk = (value: unknown): value is Chunk => typeof value === 'string' || value instanceof Uint8Array
const encodingIn = (value: unknown) => (typeof value === 'string' ? (value as BufferEncoding) : undefined)

/** The headers given to `writeHead` replace those set before, and a list may repeat a name. */
function adopt(response: ServerResponse, given: OutgoingHttpHeaders | string[] | string[][]): void {
  const fields = Array.isArray(given)
    ? Array.isArray(given[0])
      ? (given as [string, string][])
      : pairsOf(given as string[])
    : (Object.entries(given) as [string, string][])
  for (const [name] of fields) if (response.hasHeader(name)) response.removeHeader(name)
  for (const [name, value] of fields) append(response, name, value)
}

function append(response: ServerResponse, name: string, value: string): void {
  const before = response.getHeader(name) as string | string[] | undefined
  response.setHeader(name, before === undefined ? value : [before, value].flat())
}

function factsOf(response: ServerResponse): ResponseFacts {
  const headers: IncomingHttpHeaders = {}
  for (const [name, value] of Object.entries(response.getHeaders())) headers[name] = String(value)
  return { statusCode: response.statusCode, headers }
}

/**
 * Gives the gate its second look at an application's response, before any of it leaves. It stands in for the
 * response's writing methods, as compression middleware does, so it works under any framework.
 */
export class ResponseWatch {
  /** Of the body that was sent. */
  bytes = 0
  private state: 'waiting' | 'holding' | 'passing' | 'replaced' = 'waiting'
  private readonly real: Writers
  private reader: HeadReader | undefined
  private held: Buffer[] = []
  private hasEnded = false
  private owesDrain = false

  constructor(
    private readonly response: ServerResponse,
    private readonly decision: Decision,
    private readonly gate: Gate,
  ) {
    const { writeHead, flushHeaders, write, end } = response as unknown as Writers
    this.real = { writeHead, flushHeaders, write, end }
    Object.assign(response, {
      writeHead: (...args: unknown[]) => this.writeHead(args),
      flushHeaders: () => this.begin() && this.call('flushHeaders'),
      write: (...args: unknown[]) => (this.begin() ? this.pass('write', args) : this.take(args)),
      end: (...args: unknown[]) => (this.begin() ? this.pass('end', args) : this.end(args)),
    })
  }

  private call(method: keyof Writers, ...args: unknown[]): unknown {
    return this.real[method].apply(this.response, args)
  }

  private writeHead(args: unknown[]): unknown {
    if (this.state === 'passing') return this.call('writeHead', ...args)
    const { response } = this
    if (this.state !== 'waiting') return response
    const [status, second, third] = args
    const headers = typeof second === 'string' ? third : (third ?? second)
    response.statusCode = status as number
    if (typeof second === 'string') response.statusMessage = second
    if (headers) adopt(response, headers as OutgoingHttpHeaders)
    this.look()
    return this.state === ('passing' as string) ? this.call('writeHead', status) : response
  }

  /** Returns true if what the application writes goes straight out. */
  private begin(): boolean {
    if (this.state === 'waiting') this.look()
    return this.state === 'passing'
  }

  private look(): void {
    const facts = factsOf(this.response)
    if (!this.gate.wantsHead(this.decision, facts)) return this.review(facts)
    this.state = 'holding'
    // To the application its head has gone, so that an error handler does not begin a second response.
    this.pretend('headersSent')
    this.reader = new HeadReader(facts.headers, (head) => this.release(facts, head))
  }

  private review(facts: ResponseFacts, head?: PageHead): void {
    const { response, decision } = this
    const added = this.gate.review(decision, facts, head)
    this.state = 'passing'
    if (decision.reply) {
      const { status, headers, body } = decision.reply
      for (const name of response.getHeaderNames()) response.removeHeader(name)
      if (response.req.httpVersionMajor < 2) response.statusMessage = ''
      this.call('writeHead', status, headers)
      this.pass('end', [body])
      this.state = 'replaced'
      return
    }
    // A field that the application set is left to it. Links add up.
    for (const [name, value] of pairsOf(added)) {
      if (name === 'Link' || !response.hasHeader(name)) append(response, name, value)
    }
  }

  /** This can run from a timer, where nothing would catch Node's objection to the application's head. */
  private release(facts: ResponseFacts, head: PageHead): void {
    const { response, held } = this
    this.held = []
    for (const name of ['headersSent', 'writableEnded']) Reflect.deleteProperty(response, name)
    try {
      this.review(facts, head)
      let hasRoom = true
      if (this.state === 'passing') {
        response.statusCode = facts.statusCode as number
        hasRoom = this.pass(this.hasEnded ? 'end' : 'write', [Buffer.concat(held)]) !== false
      }
      if (this.owesDrain && hasRoom) process.nextTick(() => response.emit('drain'))
    } catch (error) {
      this.state = 'replaced'
      response.destroy(error as Error)
    }
  }

  private pass(method: 'write' | 'end', args: unknown[]): unknown {
    const [chunk, encoding] = args
    if (isChunk(chunk)) this.bytes += Buffer.byteLength(chunk, encodingIn(encoding))
    return this.call(method, ...args)
  }

  /** Holds a chunk, or drops it if the gate has answered in the application's place. */
  private take(args: unknown[]): boolean {
    const done = args.at(-1)
    if (typeof done === 'function') process.nextTick(done)
    const bytes = this.hold(args)
    if (!bytes || this.reader?.write(bytes) || this.state !== 'holding') return true
    this.owesDrain = true
    return false
  }

  private end(args: unknown[]): unknown {
    const { response } = this
    const done = args.at(-1)
    if (typeof done === 'function') finished(response, () => done())
    const bytes = this.hold(args)
    if (this.state !== 'holding') return response
    this.hasEnded = true
    this.pretend('writableEnded')
    if (bytes) this.reader?.write(bytes)
    this.reader?.end()
    return response
  }

  private hold([chunk, encoding]: unknown[]): Buffer | undefined {
    if (this.state !== 'holding' || this.hasEnded || !isChunk(chunk)) return undefined
    // A copy, because the application may reuse its buffer once it is told that the write is done.
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk, encodingIn(encoding)) : Buffer.from(chunk)
    this.held.push(bytes)
    return bytes
  }

  private pretend(property: 'headersSent' | 'writableEnded'): void {
    Object.defineProperty(this.response, property, { value: true, configurable: true })
  }
}
