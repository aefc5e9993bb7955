import type { FileRole, SitePolicy } from './site-policy.js'

const OPEN_TO_ALL = Buffer.from('User-agent: *\nDisallow:\n')

/** What the gate serves for one of the two robots files. */
export function publishedFile(policy: SitePolicy, role: FileRole): Buffer {
  const file = policy.files[role]
  return file.state === 'found' ? file.bytes : OPEN_TO_ALL
}
