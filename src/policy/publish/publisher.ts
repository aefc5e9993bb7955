import type { SitePolicy } from '../site-policy.js'
import type { Audience } from './addressees.js'
import { writeAiRobots } from './ai-robots-txt.js'
import { BLOCK_BEGIN, BLOCK_END } from './block.js'
import { OPEN_TO_ALL, type PublishedRobots, publishRobots } from './robots-txt.js'

/** The two robots files as the gate serves them, worked out once for each version of a site's files. */
export class Publisher {
  private readonly robotsFiles = new WeakMap<SitePolicy, PublishedRobots>()
  private readonly aiFiles = new WeakMap<SitePolicy, Buffer>()

  /** `adds`: false for `publish: false`. */
  constructor(
    readonly audience: Audience,
    private readonly adds: boolean,
  ) {}

  robots(policy: SitePolicy): PublishedRobots {
    const { robots } = policy.files
    if (!this.adds) {
      return {
        bytes: robots.state === 'found' ? robots.bytes : Buffer.from(OPEN_TO_ALL),
        overruled: [],
        tooLarge: false,
      }
    }
    const published = this.robotsFiles.get(policy) ?? publishRobots(policy, this.audience)
    this.robotsFiles.set(policy, published)
    return published
  }

  ai(policy: SitePolicy): Buffer {
    const { ai } = policy.files
    if (ai.state === 'found') return ai.bytes
    if (!this.adds) return Buffer.from(OPEN_TO_ALL)
    const published =
      this.aiFiles.get(policy) ??
      Buffer.from(`${BLOCK_BEGIN}\n${writeAiRobots(policy, this.audience)}${BLOCK_END}\n`, 'latin1')
    this.aiFiles.set(policy, published)
    return published
  }
}
