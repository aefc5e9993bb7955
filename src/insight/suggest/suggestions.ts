import type { Classifier } from '../../clients/classify.js'
import type { Replayed } from '../replay/replayer.js'
import { inert } from '../terminal.js'
import { AgentLeads } from './agents.js'
import type { Lead } from './lead.js'
import { RangeLeads } from './ranges.js'
import { SurgeLeads } from './surges.js'

const MAX_LEADS = 25

const comment = (text: string): string => `# ${inert(text)}`

const under = (key: string, lines: readonly string[]): string[] =>
  lines.length === 0 ? [] : [`${key}:`, ...lines.map((line) => `  ${line}`)]

const items = (leads: readonly Lead[]): string[] =>
  leads.slice(0, MAX_LEADS).flatMap(({ item, evidence }) => [comment(evidence), `- ${item}`])

/** What a log gives reason to add to the config. */
export class Suggestions {
  private readonly agents: AgentLeads
  private readonly ranges = new RangeLeads()
  private readonly surges = new SurgeLeads()

  constructor(classifier: Classifier) {
    this.agents = new AgentLeads(classifier)
  }

  add(visit: Replayed): void {
    this.agents.add(visit)
    this.ranges.add(visit)
    this.surges.add(visit)
  }

  /** `preface` goes first, as comments. */
  yaml(preface: readonly string[]): string {
    const lines = [
      ...under('block', [
        ...under('agents', items(this.agents.list())),
        ...under('addresses', items(this.ranges.list())),
      ]),
      ...under('surge', items(this.surges.list())),
    ]
    return [...preface.map(comment), ...(lines.length > 0 ? lines : [comment('Nothing to suggest.')])].join(
      '\n',
    )
  }
}
