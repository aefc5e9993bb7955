export interface Patterned {
  /** In canonical spelling. */
  readonly pattern: string
}

/** This few children are quicker tried in turn than looked up, and after a `*`, quicker searched for. */
const FEW_BRANCHES = 8
const ASCII = 128

class Node<T> {
  /** The children are a list, and if there are more than a few, a table too. No two have one initial. */
  child: Node<T> | undefined
  sibling: Node<T> | undefined
  byInitial: (Node<T> | undefined)[] | undefined
  /** The first character of the label. */
  readonly initial: number
  /** Where patterns continue after a `*`. */
  wildcard: Node<T> | undefined
  /** The best pattern that ends here, and the best that ends here with `$`. */
  open: T | undefined
  anchored: T | undefined
  lastSearch = 0
  /** The earliest position at which that search reached this wildcard. */
  reachedAt = 0

  constructor(public label: string) {
    this.initial = label.charCodeAt(0) | 0
  }

  childFor(initial: number): Node<T> | undefined {
    if (this.byInitial) return this.byInitial[initial]
    let { child } = this
    while (child && child.initial !== initial) child = child.sibling
    return child
  }

  /** The node that `literal` leads to from here, made if need be. */
  extend(literal: string): Node<T> {
    let node: Node<T> = this
    for (let at = 0; at < literal.length; at += node.label.length) {
      const known = node.childFor(literal.charCodeAt(at))
      node = known ? known.endAt(known.sharedWith(literal, at)) : node.adopt(new Node(literal.slice(at)))
    }
    return node
  }

  /** How much of its label `text` has from `at`, given that it has the initial. */
  sharedWith(text: string, at: number): number {
    const { label } = this
    const most = Math.min(label.length, text.length - at)
    let length = 1
    while (length < most && label.charCodeAt(length) === text.charCodeAt(at + length)) length++
    return length
  }

  private adopt(child: Node<T>): Node<T> {
    child.sibling = this.child
    this.child = child
    if (this.byInitial) this.byInitial[child.initial] = child
    else this.tabulateIfMany()
    return child
  }

  private tabulateIfMany(): void {
    let count = 0
    for (let { child } = this; child; child = child.sibling) count++
    if (count <= FEW_BRANCHES) return
    this.byInitial = new Array(ASCII)
    for (let { child } = this; child; child = child.sibling) this.byInitial[child.initial] = child
  }

  /** Keeps this much of the label. The rest becomes a child, which takes all that this node held. */
  private endAt(length: number): Node<T> {
    if (length === this.label.length) return this
    const rest = new Node<T>(this.label.slice(length))
    rest.child = this.child
    rest.byInitial = this.byInitial
    rest.wildcard = this.wildcard
    rest.open = this.open
    rest.anchored = this.anchored
    this.byInitial = this.wildcard = this.open = this.anchored = undefined
    this.label = this.label.slice(0, length)
    this.child = rest
    return this
  }
}

/**
 * Robots.txt patterns in a radix tree. The earliest arrival at a `*` can reach all that a later one
 * could, so each `*` is searched from once and nothing backtracks.
 */
export class PatternTree<T extends Patterned> {
  private readonly root = new Node<T>('')
  private readonly reached: Node<T>[] = []
  private searches = 0
  private best: T | undefined

  constructor(
    items: Iterable<T>,
    private readonly outranks: (item: T, other: T) => boolean,
  ) {
    for (const item of items) this.add(item)
  }

  /** The highest-ranking item whose pattern matches `path`, which is in canonical spelling. */
  match(path: string): T | undefined {
    this.searches++
    this.best = undefined
    this.follow(this.root, path, 0)
    for (let wildcard = this.reached.pop(); wildcard; wildcard = this.reached.pop()) {
      this.searchFrom(wildcard, path)
    }
    return this.best
  }

  private add(item: T): void {
    const anchored = item.pattern.endsWith('$')
    const body = anchored ? item.pattern.slice(0, -1) : item.pattern
    let node = this.root
    let at = 0
    for (let star = body.indexOf('*'); star !== -1; star = body.indexOf('*', at)) {
      // A run of stars is one.
      if (star > at || at === 0) {
        node = node.extend(body.slice(at, star))
        node = node.wildcard ??= new Node('')
      }
      at = star + 1
    }
    node = node.extend(body.slice(at))
    if (anchored) node.anchored = this.better(item, node.anchored)
    else node.open = this.better(item, node.open)
  }

  private better(item: T, other: T | undefined): T {
    return other === undefined || this.outranks(item, other) ? item : other
  }

  private follow(from: Node<T>, path: string, start: number): void {
    let node = from
    let at = start
    for (;;) {
      if (node.open) this.best = this.better(node.open, this.best)
      const { wildcard } = node
      if (wildcard && wildcard.lastSearch !== this.searches) {
        wildcard.lastSearch = this.searches
        wildcard.reachedAt = at
        this.reached.push(wildcard)
      }
      if (at === path.length) break
      const child = node.childFor(path.charCodeAt(at))
      if (!child || child.sharedWith(path, at) < child.label.length) return
      at += child.label.length
      node = child
    }
    if (node.anchored) this.best = this.better(node.anchored, this.best)
  }

  private searchFrom(wildcard: Node<T>, path: string): void {
    const { reachedAt } = wildcard
    this.follow(wildcard, path, path.length)
    if (wildcard.byInitial) {
      for (let at = reachedAt; at < path.length; at++) {
        if (wildcard.childFor(path.charCodeAt(at))) this.follow(wildcard, path, at)
      }
      return
    }
    for (let { child } = wildcard; child; child = child.sibling) {
      const { label } = child
      const laterMayHelp = child.child !== undefined || child.anchored !== undefined
      for (let at = path.indexOf(label, reachedAt); at !== -1; at = path.indexOf(label, at + 1)) {
        this.follow(child, path, at + label.length)
        if (!laterMayHelp) break
      }
    }
  }
}
