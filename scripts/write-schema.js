import { writeFileSync } from 'node:fs'
import { jsonSchema } from '../dist/config/schema.js'

writeFileSync(
  new URL('../config/robotgate.schema.json', import.meta.url),
  `${JSON.stringify(jsonSchema(), null, 2)}\n`,
)
