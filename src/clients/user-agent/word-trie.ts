const ASCII = 128

/** ASCII words and what is known of each. Unlike a Map, it finds a word where it stands, with no copy and no hash. */
export class WordTrie<T> {
  /** A row for each prefix, whose cells name the next row. Row 0 is the empty prefix, to which nothing leads. */
  private readonly rows: Uint16Array
  private readonly values: (T | undefined)[] = [undefined]

  constructor(words: ReadonlyMap<string, T>) {
    this.rows = new Uint16Array(([...words.keys()].join('').length + 1) * ASCII)
    for (const [word, value] of words) {
      let row = 0
      for (let at = 0; at < word.length; at++) {
        const cell = row * ASCII + word.charCodeAt(at)
        row = this.rows[cell] ||= this.values.push(undefined) - 1
      }
      this.values[row] = value
    }
  }

  get(text: string, start: number, end: number): T | undefined {
    let row = 0
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at)
      row = code < ASCII ? (this.rows[row * ASCII + code] as number) : 0
      if (row === 0) return undefined
    }
    return this.values[row]
  }
}
