import type { Classifier } from '../classify.js'
import type { Client } from '../client.js'
import { directoryUrl, KEY_LIST } from '../lists/key-list.js'
import type { List } from '../lists/list.js'
import { NAME_LIST, type Names } from '../lists/name-list.js'
import { RANGE_LIST, type Ranges } from '../lists/range-list.js'
import type { OpenList } from '../lists/shelf.js'
import { CDN_SOURCES } from '../networks.js'
import { OperatorChecks } from './operator-checks.js'
import type { Directory } from './signatures.js'

/** All that one config tells the verifier to consult. Lists are opened most urgent first. */
export class Sources {
  readonly blockLists: List<Names>[] = []
  readonly skippedBlockLists: string[] = []
  readonly checks = new Map<Client, OperatorChecks>()
  readonly directories = new Map<string, Directory>()
  private readonly cdns = new Map<string, (List<Ranges> | undefined)[]>()

  constructor(
    readonly classifier: Classifier,
    blockLists: readonly string[],
    open: OpenList,
  ) {
    for (const source of blockLists) {
      const list = open(NAME_LIST, source, 'block list')
      if (list) this.blockLists.push(list)
      else this.skippedBlockLists.push(source)
    }
    const named = classifier.clients().filter(({ kind }) => kind !== 'browser')
    for (const client of named.filter((each) => classifier.isOverride(each))) this.add(client, open)
    for (const [name, urls] of Object.entries(CDN_SOURCES)) {
      this.cdns.set(
        name,
        urls.map((url) => open(RANGE_LIST, url, `${name} addresses`)),
      )
    }
    for (const client of named.filter((each) => !classifier.isOverride(each))) this.add(client, open)
  }

  /** The CDNs whose lists have all arrived. */
  cdnRanges(): Map<string, readonly string[]> {
    const complete = [...this.cdns].filter(([, lists]) => lists.every((list) => list?.contents))
    return new Map(
      complete.map(([name, lists]) => [name, lists.flatMap((list) => list?.contents?.cidrs ?? [])]),
    )
  }

  private add(client: Client, open: OpenList): void {
    const { ranges, dns, signatureAgent = [] } = client.entry ?? {}
    if (ranges?.length || dns?.length) this.checks.set(client, new OperatorChecks(client, open))
    for (const url of signatureAgent.flatMap((agent) => directoryUrl(agent) ?? [])) {
      const directory = this.directories.get(url) ?? {
        clients: [],
        keys: open(KEY_LIST, url, `${client.name} keys`),
      }
      directory.clients.push(client)
      this.directories.set(url, directory)
    }
  }
}
