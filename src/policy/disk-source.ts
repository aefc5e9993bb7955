import { createReadStream, statSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { standsFor } from './site-policy.js'
import { type FileAnswer, NO_BODY, readCapped, type Source } from './source.js'

const NOT_FOUND: FileAnswer = { status: 404, body: NO_BODY }

async function read(file: string, folder: string): Promise<FileAnswer> {
  try {
    return { status: 200, body: await readCapped(createReadStream(file)) }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error
    // A folder that is gone, as in the middle of a deploy, is a failure and not "no file".
    await stat(folder)
    return NOT_FOUND
  }
}

/** The files in a folder, or one file standing alone. */
export function diskSource(location: string): Source {
  if (statSync(location).isDirectory())
    return { perHost: false, fetch: (path) => read(join(location, path), location) }
  return {
    perHost: false,
    fetch: async (path) => (path === standsFor(location) ? read(location, dirname(location)) : NOT_FOUND),
  }
}
