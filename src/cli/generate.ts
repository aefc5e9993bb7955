import type { Audience } from '../policy/publish/addressees.js'
import { writeAiRobots } from '../policy/publish/ai-robots-txt.js'
import { writeNginxMap } from '../policy/publish/nginx-map.js'
import { writePageTags } from '../policy/publish/page-tags.js'
import { publishRobots } from '../policy/publish/robots-txt.js'
import { statedUses } from '../policy/publish/stated-uses.js'
import { writeTermsClause } from '../policy/publish/terms-clause.js'
import type { SitePolicy } from '../policy/site-policy.js'
import { openSite } from './open-site.js'
import type { GlobalOptions } from './options.js'
import { say } from './output.js'
import { publishingNotes } from './summary.js'

const WRITERS = {
  // Unmarked: this becomes the site's own file, which a gate must not ignore.
  robots: (audience, policy) => publishRobots(policy, audience, false).bytes,
  'ai-robots': (audience, policy) => writeAiRobots(policy, audience),
  meta: ({ owner }) => writePageTags(statedUses(owner)),
  nginx: writeNginxMap,
  terms: ({ owner }) => writeTermsClause(statedUses(owner)),
} satisfies Record<string, (audience: Audience, policy: SitePolicy) => string | Buffer>

export interface GenerateOptions extends GlobalOptions {
  format: keyof typeof WRITERS
  site?: string
}

export async function generate(options: GenerateOptions): Promise<void> {
  const { gate, site } = await openSite(options.site, options)
  const { rulebook } = gate
  process.stdout.write(WRITERS[options.format](rulebook.publisher.audience, site.policy), 'latin1')
  if (options.format === 'robots') for (const note of publishingNotes(rulebook, site)) say(note)
  if (!rulebook.owner.preset && !options.config && !options.site) {
    say('Note: with no --preset or --config, this allows everything.')
  }
}
