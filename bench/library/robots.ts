import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { parseRobots } from '../../dist/index.js'
import { dataPath, readJsonLines } from '../../test/support/shared-data.js'
import { compare, printComparison } from './compare.js'

const robotsParser = createRequire(import.meta.url)('robots-parser')

interface Probe {
  readonly agent: string
  readonly path: string
}

/** A file, and what is asked of it. */
interface Site {
  readonly text: string
  readonly probes: Probe[]
}

const ORIGIN = 'https://shop.example'
const parseTheirs = (text: string) => robotsParser(`${ORIGIN}/robots.txt`, text)

function realSites(): Site[] {
  const sites = new Map<string, Site>()
  for (const { file, agent, path } of readJsonLines('real-robots-expected.jsonl')) {
    if (!sites.has(file))
      sites.set(file, { text: readFileSync(dataPath('real-robots', file), 'utf8'), probes: [] })
    sites.get(file)?.probes.push({ agent, path })
  }
  return [...sites.values()]
}

/** One rule in ten starts with a wildcard and one has it inside. Half the paths asked for match no rule. */
function generatedSite(rules: number): Site {
  const word = (index: number) => (Math.imul(index + 1, 2654435761) >>> 0).toString(36)
  const lines = Array.from({ length: rules }, (_, index) => {
    if (index % 10 === 0) return `Disallow: /*?${word(index)}=`
    if (index % 10 === 5) return `Disallow: /${word(index)}/*.pdf$`
    return `${index % 4 === 0 ? 'Allow' : 'Disallow'}: /${word(index)}/`
  })
  const probes = Array.from({ length: 200 }, (_, index) => ({
    agent: 'GPTBot',
    path: `/${word((index * 7919) % (rules * 2))}/articles/item-${index}?page=2`,
  }))
  return { text: ['User-agent: *', ...lines].join('\n'), probes }
}

const inputSets = (): [string, Site[]][] => [
  ['Real files', realSites()],
  ...[10, 100, 1000, 10_000].map((rules): [string, Site[]] => [
    `${rules.toLocaleString('en')} rules`,
    [generatedSite(rules)],
  ]),
]

export function timeCheck(rounds: number): void {
  const rows = inputSets().map(([name, sites]) =>
    compare(name, rounds, {
      inputs: sites.flatMap(({ text, probes }) => {
        const parsed = { ourFile: parseRobots(text), theirFile: parseTheirs(text) }
        return probes.map(({ agent, path }) => ({ ...parsed, agent, path, url: ORIGIN + path }))
      }),
      ours: ({ ourFile, agent, path }) => ourFile.check(agent, path),
      theirs: ({ theirFile, agent, url }) => theirFile.isAllowed(url, agent),
    }),
  )
  printComparison('`check`, per call', 'robots-parser', rows)
}

/** The first check counts too, because robotgate leaves building its matcher until then. */
export function timeParse(rounds: number): void {
  const rows = inputSets().map(([name, sites]) =>
    compare(name, rounds, {
      inputs: sites,
      ours: ({ text }) => parseRobots(text).check('GPTBot', '/'),
      theirs: ({ text }) => parseTheirs(text).isAllowed(`${ORIGIN}/`, 'GPTBot'),
    }),
  )
  printComparison('Parsing and the first check, per file', 'robots-parser', rows)
}
