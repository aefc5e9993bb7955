import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

/** Resolves to what the command printed. Rejects, with all its output, if it fails or is missing. */
export async function run(command, args, options = {}) {
  try {
    const { stdout } = await promisify(execFile)(command, args, { ...options, encoding: 'utf8' })
    return stdout.trim()
  } catch (error) {
    error.message += error.stdout ?? ''
    throw error
  }
}
