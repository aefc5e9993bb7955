// The marked block that the gate adds to robots.txt.

export const BLOCK_BEGIN = '# BEGIN robotgate: added from the policy that this site enforces'
export const BLOCK_END = '# END robotgate'
/** Crawlers need not read past this, and a rule cut short there would cover more than it should. */
export const MAX_PUBLISHED_BYTES = 500 * 1024

const BEGIN_LINE = /^# BEGIN robotgate\b/m
const END_LINE = /^# END robotgate\b.*(?:\r\n?|\n)?/m

/** A file without the block, should somebody have saved it with one. Later lines keep their numbers. */
export function withoutBlock(bytes: Buffer): Buffer {
  if (!bytes.includes(BLOCK_END)) return bytes
  const text = bytes.toString('latin1')
  const index = text.search(BEGIN_LINE)
  const end = index !== -1 && END_LINE.exec(text.slice(index))
  if (!end) return bytes
  const block = text.slice(index, index + end.index + end[0].length)
  const after = text.slice(index + block.length)
  return Buffer.from(text.slice(0, index) + (after && block.replace(/[^\r\n]/g, '')) + after, 'latin1')
}
