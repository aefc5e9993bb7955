export const ROBOTS_PATH = '/robots.txt'
export const AI_ROBOTS_PATH = '/ai.robots.txt'
/** The first that exists is used. */
export const AI_PATHS = [AI_ROBOTS_PATH, '/robots-ai.txt'] as const

export const AI_TXT_PATH = '/ai.txt'
export const TDMREP_PATH = '/.well-known/tdmrep.json'

export const OPEN_PATHS = [ROBOTS_PATH, ...AI_PATHS, AI_TXT_PATH, TDMREP_PATH, '/.well-known/security.txt']
const ACME_CHALLENGE = String.raw`/.well-known/acme-challenge/[\w-]+`
const OPEN = new RegExp(`^(?:${[...OPEN_PATHS, ACME_CHALLENGE].join('|').replaceAll('.', '\\.')})$`)

/** Whether anybody may fetch this exact target. */
export const isOpenPath = (target: string): boolean => OPEN.test(target)
