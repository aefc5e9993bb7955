const BITS = 2 ** 26

/** A set of any size in 8 MiB. It may take a new key for a known one, and never the reverse. */
export class Sightings {
  private readonly bits = new Uint8Array(BITS / 8)

  has(key: string): boolean {
    return this.isSet(positionOf(key))
  }

  /** Returns whether the key was new. */
  add(key: string): boolean {
    const at = positionOf(key)
    const isNew = !this.isSet(at)
    this.bits[at >> 3] = (this.bits[at >> 3] as number) | (1 << (at & 7))
    return isNew
  }

  private isSet(at: number): boolean {
    return ((this.bits[at >> 3] as number) & (1 << (at & 7))) !== 0
  }
}

/** FNV-1a, with the high bits mixed down after each character, since an address packs 16 into one. */
function positionOf(key: string): number {
  let hash = 0x811c9dc5
  for (let at = 0; at < key.length; at++) {
    hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193)
    hash ^= hash >>> 15
  }
  return (hash >>> 0) % BITS
}
