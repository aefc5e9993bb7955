import type { EventEmitter } from 'node:events'
import { ConfigError } from '../../config/problems.js'

/** A worker as the primary sees it, or `process` in a worker. */
export interface Port extends Pick<EventEmitter, 'on'> {
  send(message: object, sent: (error: Error | null) => void): unknown
}

type Method = (...args: never[]) => unknown
type Methods<T> = { [Name in keyof T]: Method }

type Message =
  | { id: number; method: string; args: never[] }
  | { id: number; result: unknown }
  | { id: number; failure: string; isConfigError: boolean }

/** Calls in both directions between two processes. */
export class Channel<Theirs extends Methods<Theirs>> {
  private readonly waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>()
  private lastId = 0

  constructor(
    private readonly port: Port,
    private readonly ours: () => object | undefined,
  ) {
    port.on('message', (message: Message) => void this.receive(message))
    port.on('disconnect', () => {
      for (const id of this.waiting.keys()) this.fail(id, new Error('the other process has gone'))
    })
  }

  call<Name extends keyof Theirs & string>(
    method: Name,
    ...args: Parameters<Theirs[Name]>
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    const id = ++this.lastId
    return new Promise((resolve, reject) => {
      this.waiting.set(id, { resolve, reject })
      this.port.send({ id, method, args }, (error) => error && this.fail(id, error))
    })
  }

  private async receive(message: Message): Promise<void> {
    const { id } = message
    if ('method' in message) {
      const reply = await this.answer(message.method, message.args)
      this.port.send({ id, ...reply }, () => {})
    } else if ('failure' in message) {
      this.fail(id, message.isConfigError ? new ConfigError([message.failure]) : new Error(message.failure))
    } else {
      this.waiting.get(id)?.resolve(message.result as never)
      this.waiting.delete(id)
    }
  }

  private async answer(method: string, args: never[]): Promise<object> {
    try {
      return { result: await (this.ours() as Record<string, Method>)[method]?.(...args) }
    } catch (error) {
      return { failure: (error as Error).message, isConfigError: error instanceof ConfigError }
    }
  }

  private fail(id: number, error: Error): void {
    this.waiting.get(id)?.reject(error)
    this.waiting.delete(id)
  }
}
