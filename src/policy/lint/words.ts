const MAX_QUOTED = 100

export const clipped = (text: string): string =>
  text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED - 1)}…` : text

export const quoted = (text: string): string => `"${clipped(text)}"`

/** `a, b and c`, or `a, b, c and 4 more`. */
export function listed(items: readonly string[], shown = 3): string {
  const all = [...new Set(items)].map(clipped)
  const parts = all.length > shown + 1 ? [...all.slice(0, shown), `${all.length - shown} more`] : all
  return parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}` : parts.join('')
}
