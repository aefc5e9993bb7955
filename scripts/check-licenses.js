// Fails when a production dependency has a licence that an MIT package cannot simply ship with.
// ua-parser-js is the known trap: v1 is MIT and v2 is AGPL.
import { readFileSync } from 'node:fs'

const ALLOWED = new Set([
  '0BSD',
  'Apache-2.0',
  'BlueOak-1.0.0',
  'BSD-2-Clause',
  'BSD-3-Clause',
  'CC0-1.0',
  'ISC',
  'MIT',
  'MIT-0',
  'Unlicense',
])

/** An SPDX expression. Brackets within brackets are not read, so a person has to look at those. */
const isAllowed = (license) =>
  String(license)
    .replace(/^\((.*)\)$/, '$1')
    .split(' OR ')
    .some((choice) => choice.split(' AND ').every((name) => ALLOWED.has(name)))

const lockFile = process.argv[2] ?? new URL('../package-lock.json', import.meta.url)
const { packages } = JSON.parse(readFileSync(lockFile, 'utf8'))
const shipped = Object.entries(packages).filter(([path, { dev }]) => path !== '' && !dev)
const refused = shipped.filter(([, { license }]) => !isAllowed(license))

for (const [path, { version, license = 'no licence' }] of refused) {
  console.error(`${path} ${version}: ${license} is not on the allow-list`)
}
if (refused.length > 0) process.exit(1)
console.log(`All ${shipped.length} production packages have an allowed licence.`)
