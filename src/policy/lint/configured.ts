// What a config wants and the site's robots.txt cannot show.
import type { Config } from '../../config/schema.js'
import type { Publisher } from '../publish/publisher.js'
import type { Located } from './finding.js'
import type { Subject } from './subject.js'
import { listed } from './words.js'

export interface Configured {
  readonly config: Config
  readonly publisher: Publisher
  /** The config's file, for findings about it. */
  readonly file: string
}

export function* checkConfigured(
  { policy, files }: Subject,
  { config, publisher, file }: Configured,
): Iterable<Located> {
  const { classifier } = publisher.audience
  // A published refusal does reach a control token. Nothing else in a config can.
  const perRequest = [...Object.keys(config.limits.agents), ...(config.publish ? [] : config.block.agents)]
  const tokens = perRequest.map(String).filter((name) => classifier.named(name)?.entry?.controlToken)
  if (tokens.length > 0) {
    yield {
      file,
      line: 0,
      code: 'control-token-as-crawler',
      message: `No request bears the name ${listed(tokens)}, so the gate has nothing to block or limit. Such a name works only in robots.txt.`,
      fix: 'List it under block.agents with publish: true, or give it a group in robots.txt.',
    }
  }
  if (files.robots.state === 'failed') return
  const { overruled, tooLarge } = publisher.robots(policy)
  const common = { file: files.robots.name, code: 'cannot-publish' } as const
  const names = listed(overruled.map(({ name }) => name))
  for (const { line } of overruled) {
    const message = `This Allow outranks what the gate publishes, so robots.txt invites ${names} to pages that the gate refuses.`
    yield { ...common, line, message, fix: 'Delete the line, or list the crawler under allow.agents.' }
  }
  if (tooLarge) {
    const message =
      "With the gate's additions the file would pass 500 KiB, so they are enforced but crawlers are not told."
    yield { ...common, line: 0, topic: 'size', message, fix: 'Shorten robots.txt.' }
  }
}
