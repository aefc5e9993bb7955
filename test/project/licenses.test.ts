import { expect, test } from 'vitest'
import { ROOT, runCli } from '../support/cli.js'
import { fileWith } from '../support/files.js'

test.each([
  [{ license: 'MIT' }, 0],
  [{ license: '(GPL-3.0-only OR MIT)' }, 0],
  [{ license: 'MPL-2.0', dev: true }, 0],
  [{ license: 'AGPL-3.0-or-later' }, 1],
  [{ license: '(MIT AND GPL-3.0-only)' }, 1],
  [{ license: 'GPL-3.0-only AND (ISC OR MIT)' }, 1],
  [{}, 1],
])('the licence check gives %j exit status %i', async (entry, status) => {
  const lockFile = fileWith('lock.json', JSON.stringify({ packages: { 'node_modules/example': entry } }))
  const { code, stderr } = await runCli([lockFile], { script: `${ROOT}/scripts/check-licenses.js` })
  expect(code).toBe(status)
  expect(stderr.includes('node_modules/example')).toBe(status === 1)
})
