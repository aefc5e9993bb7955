export interface Patterned {
  /** In canonical spelling. */
  readonly pattern: string
}

/** With this few ways to go on after a `*`, searching for each beats trying every position. */
const FEW_BRANCHES = 8

class Node<T> {
  children: Map<number, Node<T>> | undefined
  /** Where patterns continue after a `*`. */
  wildcard: Node<T> | undefined
  /** The best pattern that ends here, and the best that ends here with `$`. */
  open: T | undefined
  anchored: T | undefined
  lastSearch = 0
  /** The earliest position at which that search reached this wildcard. */
  reachedAt = 0

  constructor(public label: string) {}

  /** The node that `literal` leads to from here, made if need be. */
  extend(literal: string): Node<T> {
    let node: Node<T> = this
    for (let at = 0; at < literal.length; at += node.label.length) {
      node.children ??= new Map()
      const first = literal.charCodeAt(at)
      const known = node.children.get(first)
      const child = known ? known.sharedWith(literal, at) : new Node<T>(literal.slice(at))
      if (child !== known) node.children.set(first, child)
      node = child
    }
    return node
  }

  /** This node, or a new parent for as much of its label as `literal` shares from `at`. */
  private sharedWith(literal: string, at: number): Node<T> {
    const most = Math.min(this.label.length, literal.length - at)
    let length = 1
    while (length < most && this.label.charCodeAt(length) === literal.charCodeAt(at + length)) length++
    if (length === this.label.length) return this
    const parent = new Node<T>(this.label.slice(0, length))
    this.label = this.label.slice(length)
    parent.children = new Map<number, Node<T>>().set(this.label.charCodeAt(0), this)
    return parent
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
      const child = node.children?.get(path.charCodeAt(at))
      if (!child || !path.startsWith(child.label, at)) return
      at += child.label.length
      node = child
    }
    if (node.anchored) this.best = this.better(node.anchored, this.best)
  }

  private searchFrom(wildcard: Node<T>, path: string): void {
    const { children, reachedAt } = wildcard
    this.follow(wildcard, path, path.length)
    if (!children) return
    if (children.size > FEW_BRANCHES) {
      for (let at = reachedAt; at < path.length; at++) this.follow(wildcard, path, at)
      return
    }
    for (const child of children.values()) {
      const { label } = child
      const laterMayHelp = child.children !== undefined || child.anchored !== undefined
      for (let at = path.indexOf(label, reachedAt); at !== -1; at = path.indexOf(label, at + 1)) {
        this.follow(child, path, at + label.length)
        if (!laterMayHelp) break
      }
    }
  }
}
