import { splitTarget } from '../../robots/target.js'

const percentEncoded = (character: string): string =>
  Buffer.from(character, character > '\xff' ? 'utf8' : 'latin1')
    .toString('hex')
    .toUpperCase()
    .replace(/../g, '%$&')

/** A link to this target that cannot lead off the site. */
export function localLink(target: string): string {
  const path = splitTarget(target).rest.replace(/[^!-~]/gu, percentEncoded)
  // Browsers read //host and /\host as another site, and /.//host as the path //host on this one.
  return /^\/[/\\]/.test(path) ? `/.${path}` : path
}
