import { inert } from '../terminal.js'

/** Markup that is safe to send. Only `html` makes it from outside text. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | undefined | null | readonly Content[]

function rendered(content: Content): string {
  if (content instanceof Html) return content.markup
  if (Array.isArray(content)) return content.map(rendered).join('')
  if (content === false || content === undefined || content === null) return ''
  return inert(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

/** A template whose values are escaped, for text and for quoted attributes. */
export const html = (parts: TemplateStringsArray, ...values: readonly Content[]): Html =>
  new Html(parts.map((part, index) => part + rendered(values[index])).join(''))
