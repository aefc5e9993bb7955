import { NO_ASSETS, NO_PAUSES, NO_REFERRER, WALKS_INDEXES } from './signals.js'

/** How a client came to a page. */
export type Approach = 'link' | 'unreferred' | 'index'

/** This many different pages make a habit. */
const HABIT = 20
const INDEX_HABIT = 4
/** Counts stop here, so that two pauses or two links followed always end a habit. */
const MAX_COUNT = 3 * HABIT
const TICK_MS = 100
const PAUSE_TICKS = 3000 / TICK_MS
const FORGET_TICKS = (30 * 60_000) / TICK_MS

// A record is a row of 32-bit words.
const CLIENT = 0
const LAST_PAGE_AT = 1
const PAGES = 2
const SINCE_ASSET = 3
const UNREFERRED = 4
const HURRIED = 5
const INDEXES = 6
/** From here to the end of the row, one bit for each page seen lately. */
const SEEN = 8
const ROW = 16
const SEEN_BITS = (ROW - SEEN) * 32
/** The bits are cleared after this many pages, before they fill up. */
const SEEN_PAGES = 32

const RECORDS = 2 ** 16

/**
 * What each client has been doing, in a table of fixed size (4 MiB) that allocates nothing. A client has two
 * rows to choose from and takes the one with fewer pages, so a flood of newcomers does not erase a scraper.
 */
export class Habits {
  private readonly words = new Int32Array(RECORDS * ROW)

  sawAsset(client: number): void {
    const row = this.find(client)
    if (row !== -1) this.words[row + SINCE_ASSET] = 0
  }

  /** Returns the client's signals. `client` and `page` are hashes; `now` is in milliseconds. */
  sawPage(client: number, page: number, approach: Approach, now: number): number {
    const tick = (now / TICK_MS) | 0
    const row = this.rowFor(client, tick)
    const paused = this.idleTicks(row, tick) >= PAUSE_TICKS
    this.words[row + LAST_PAGE_AT] = tick
    if (paused) this.halve(row + HURRIED)
    if (approach === 'link') {
      this.halve(row + UNREFERRED)
      this.halve(row + INDEXES)
    }
    // Polling, reloading and health checks come back to the same pages.
    if (this.isNew(row, page)) {
      this.count(row + SINCE_ASSET)
      if (!paused) this.count(row + HURRIED)
      if (approach !== 'link') this.count(row + UNREFERRED)
      if (approach === 'index') this.count(row + INDEXES)
    }
    return (
      (this.at(row + SINCE_ASSET) >= HABIT ? NO_ASSETS : 0) |
      (this.at(row + UNREFERRED) >= HABIT ? NO_REFERRER : 0) |
      (this.at(row + HURRIED) >= HABIT ? NO_PAUSES : 0) |
      (this.at(row + INDEXES) >= INDEX_HABIT ? WALKS_INDEXES : 0)
    )
  }

  private isNew(row: number, page: number): boolean {
    const word = row + SEEN + ((page & (SEEN_BITS - 1)) >> 5)
    const bit = 1 << (page & 31)
    if (this.at(word) & bit) return false
    const pages = this.at(row + PAGES) + 1
    this.words[row + PAGES] = pages
    if (pages % SEEN_PAGES === 0) this.words.fill(0, row + SEEN, row + ROW)
    this.words[word] = this.at(word) | bit
    return true
  }

  private find(client: number): number {
    const row = firstRow(client)
    if (this.at(row + CLIENT) === client) return row
    return this.at(row + ROW + CLIENT) === client ? row + ROW : -1
  }

  private rowFor(client: number, tick: number): number {
    let row = this.find(client)
    if (row === -1) {
      row = firstRow(client)
      if (this.worth(row + ROW, tick) < this.worth(row, tick)) row += ROW
    } else if (this.worth(row, tick) > 0) return row
    this.words.fill(0, row, row + ROW)
    this.words[row + CLIENT] = client
    return row
  }

  private worth(row: number, tick: number): number {
    return this.idleTicks(row, tick) < FORGET_TICKS ? this.at(row + PAGES) : 0
  }

  /** Right even after the tick has wrapped round. */
  private idleTicks(row: number, tick: number): number {
    return (tick - this.at(row + LAST_PAGE_AT)) >>> 0
  }

  private at(index: number): number {
    return this.words[index] as number
  }

  private count(index: number): void {
    this.words[index] = Math.min(MAX_COUNT, this.at(index) + 1)
  }

  private halve(index: number): void {
    this.words[index] = this.at(index) >> 1
  }
}

const firstRow = (client: number): number => (client & (RECORDS - 2)) * ROW
