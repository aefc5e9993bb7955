// The marked block that the gate adds to robots.txt.

export const BLOCK_BEGIN = '# BEGIN robotgate: added from the policy that this site enforces'
export const BLOCK_END = '# END robotgate'

const BLOCK = /^# BEGIN robotgate\b[\s\S]*?^# END robotgate\b.*(?:\r\n?|\n)?/m

/** A file without the block, should somebody have saved it with one. Later lines keep their numbers. */
export function withoutBlock(bytes: Buffer): Buffer {
  if (!bytes.includes(BLOCK_END)) return bytes
  const text = bytes.toString('latin1')
  const { 0: block, index } = BLOCK.exec(text) ?? { 0: '', index: 0 }
  const after = text.slice(index + block.length)
  return Buffer.from(text.slice(0, index) + (after && block.replace(/[^\r\n]/g, '')) + after, 'latin1')
}
