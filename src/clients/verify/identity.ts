import type { IncomingHttpHeaders } from 'node:http'
import type { Client } from '../client.js'
import type { Contents, List } from '../lists/list.js'

export type Identity = 'verified' | 'unverified' | 'impostor'

export interface Identification {
  /** The signer, when a valid signature names one. */
  readonly client: Client
  readonly identity: Identity
  readonly verifiedBy?: 'range' | 'dns' | 'signature'
  /** Short, stable codes for the log. */
  readonly reasons?: readonly string[]
}

/** The parts of a request that a signature can cover. */
export interface Claim {
  method: string
  target: string
  headers: IncomingHttpHeaders
}

/** Asks for a list to be fetched again, off the request's path, unless that was tried within `ms`. */
export type Recheck = (list: List<Contents> | undefined, ms: number) => void
