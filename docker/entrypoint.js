// The robotgate command in this same process, so that it gets the container's signals, with one default
// changed: it listens on every interface unless a flag, a variable or the config file says otherwise.
import { readFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { parseDocument } from 'yaml'
import { DEFAULT_LISTEN, noteListen } from './listen-note.js'

const { env } = process
const { values: flags } = parseArgs({
  strict: false,
  options: { config: { type: 'string', short: 'c' }, listen: { type: 'string' } },
})

function listenInFile(file) {
  try {
    return file && parseDocument(readFileSync(file, 'utf8')).get('listen')
  } catch {
    // The command itself says what is wrong with the file.
    return undefined
  }
}

const chosen = flags.listen || env.ROBOTGATE_LISTEN || listenInFile(flags.config ?? env.ROBOTGATE_CONFIG)
if (!chosen) env.ROBOTGATE_LISTEN = DEFAULT_LISTEN
noteListen(chosen || DEFAULT_LISTEN)

await import('../dist/cli/main.js')
