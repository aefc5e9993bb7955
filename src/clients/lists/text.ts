/** The lines of a plain list, without comments and blanks. */
export const plainLines = (text: string): string[] =>
  text
    .split(/[\r\n]+/)
    .map((line) => (line.split('#', 1)[0] as string).trim())
    .filter(Boolean)

export const isJson = (text: string): boolean => /^\s*(?:\{|\[\s*["{\]])/.test(text)

export const isHtml = (text: string): boolean => /^\s*</.test(text)

export const shown = (entry: unknown): string => String(JSON.stringify(entry)).slice(0, 60)
