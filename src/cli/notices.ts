import { notices } from '../insight/notices.js'
import { say, warn } from './output.js'

export const { warnSparingly, noteFailures, noteSharedAddress } = notices(warn, say)
