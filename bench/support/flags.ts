function reject(message: string): never {
  console.error(message)
  process.exit(2)
}

export function wholeNumber(flag: string, text: string, max: number): number {
  const value = Number(text)
  return Number.isInteger(value) && value >= 1 && value <= max
    ? value
    : reject(`--${flag} takes a whole number from 1 to ${max}`)
}

/** The entries named in a comma-separated list, or all of them. */
export function chosen<T>(flag: string, list: string | undefined, all: Record<string, T>): [string, T][] {
  return (list?.split(',') ?? Object.keys(all)).map((name) => [
    name,
    all[name] ?? reject(`--${flag} takes any of ${Object.keys(all).join(',')}`),
  ])
}
