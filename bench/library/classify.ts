import { isbot } from 'isbot'
import { Classifier } from '../../dist/clients/classify.js'
import { readJsonLines } from '../../test/support/shared-data.js'
import { compare, printComparison } from './compare.js'

const FILES = { People: ['ua-humans.jsonl'], Bots: ['ua-bots.jsonl'], Tools: ['ua-tools.jsonl'] }

export function timeClassify(rounds: number): void {
  const classifier = new Classifier()
  const rows = Object.entries({ 'All three': Object.values(FILES).flat(), ...FILES }).map(([name, files]) =>
    compare<string>(name, rounds, {
      inputs: files.flatMap((file) => readJsonLines(file)).map(({ ua }) => ua),
      ours: (userAgent) => classifier.classify(userAgent),
      theirs: isbot,
    }),
  )
  printComparison('`classify`, uncached, per call', 'isbot', rows)
}
