#!/usr/bin/env node
import { CommanderError } from 'commander'
import { EXIT, say } from './output.js'
import { createProgram } from './program.js'
import { keepTicksFast } from './v8.js'

keepTicksFast()
// A reader that has gone, as after `| head`, is no reason to stop.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})

try {
  await createProgram().parseAsync()
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT.fine : EXIT.usage)
  // By name: importing the class would load the config schema for every verb.
  if (!(error instanceof Error && error.name === 'ConfigError')) throw error
  say(error.message)
  if (process.argv.length === 2) say('See robotgate --help')
  process.exit(EXIT.usage)
}
