import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto'

/** What a ticket says, and the pass that it earns says the same: answering twice earns nothing more. */
export interface Stamp {
  readonly id: string
  /** Milliseconds since 1970. */
  readonly issuedAt: number
}

const TOKEN = /^([0-9a-z]{1,10})\.([\w-]{12})\.([\w-]{22})$/

export const newStamp = (now: number): Stamp => ({
  id: randomBytes(9).toString('base64url'),
  issuedAt: Math.floor(now),
})

/** Signs stamps. `scope` says what a token is good for, and is not written in it. */
export class Seal {
  private key: string | undefined

  /** The key is asked for on first use, so a gate that never challenges never makes one. */
  constructor(private readonly findKey: () => string) {}

  sign({ id, issuedAt }: Stamp, scope: string): string {
    const text = `${issuedAt.toString(36)}.${id}`
    return `${text}.${this.signature(text, scope)}`
  }

  open(token: string, scope: string): Stamp | undefined {
    const [, time, id, signature] = TOKEN.exec(token) ?? []
    if (!time || !id || !signature) return undefined
    const expected = this.signature(`${time}.${id}`, scope)
    if (!timingSafeEqual(Buffer.from(signature), Buffer.from(expected))) return undefined
    return { id, issuedAt: Number.parseInt(time, 36) }
  }

  private signature(text: string, scope: string): string {
    this.key ??= this.findKey()
    return createHmac('sha256', this.key).update(`${text} ${scope}`).digest('base64url').slice(0, 22)
  }
}
