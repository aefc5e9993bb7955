export const ROBOTS_PATH = '/robots.txt'
export const AI_ROBOTS_PATH = '/ai.robots.txt'
/** The first that exists is used. */
export const AI_PATHS = [AI_ROBOTS_PATH, '/robots-ai.txt'] as const

const OPEN_PATHS: ReadonlySet<string> = new Set([
  ROBOTS_PATH,
  ...AI_PATHS,
  '/ai.txt',
  '/.well-known/tdmrep.json',
  '/.well-known/security.txt',
])
const ACME_CHALLENGE = /^\/\.well-known\/acme-challenge\/[\w-]+$/

/** Whether anybody may fetch this exact target. */
export const isOpenPath = (target: string): boolean => OPEN_PATHS.has(target) || ACME_CHALLENGE.test(target)
