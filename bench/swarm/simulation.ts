import { configFrom } from '../../src/config/load.js'
import type { Reply } from '../../src/gate/decision.js'
import { Gate } from '../../src/gate/gate.js'

export const BUDGET = 20
const SECONDS = 1000
const SWARM = { size: 100_000, requests: 4, gapMs: 2000 }
const PEOPLE = { size: 200, requests: 6, gapMs: 10_000 }

/** The swarm copies a browser's headers, so nothing tells it from people. */
const HEADERS = {
  host: 'forge.example',
  'user-agent':
    'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/141.0.0.0 Safari/537.36',
  accept: 'text/html,*/*;q=0.8',
  'accept-language': 'en-US,en;q=0.9',
  'accept-encoding': 'gzip, br',
}

export interface Scenario {
  readonly surge: boolean
  /** The share of the swarm that answers the challenge. */
  readonly solving: number
  readonly sharesPass: boolean
}

interface Visitor {
  readonly isPerson: boolean
  readonly peer: string
  readonly solves: boolean
  readonly jar: { cookie?: string }
  challenges: number
}

/** Park and Miller's generator. */
function seeded(seed: number): () => number {
  let state = seed
  return () => {
    state = (state * 48_271) % 2_147_483_647
    return state / 2_147_483_647
  }
}

function schedule({ solving, sharesPass }: Scenario): { at: number; visitor: Visitor }[] {
  const random = seeded(1)
  const sharedJar = {}
  return [SWARM, PEOPLE]
    .flatMap((group) =>
      Array.from({ length: group.size }, (_, index) => {
        const isPerson = group === PEOPLE
        const visitor = {
          isPerson,
          peer: isPerson
            ? `203.0.113.${index}`
            : `198.${18 + (index >> 16)}.${(index >> 8) & 255}.${index & 255}`,
          solves: random() < solving || isPerson,
          jar: sharesPass && !isPerson ? sharedJar : {},
          challenges: 0,
        }
        const start = random() * SECONDS * 1000
        return Array.from({ length: group.requests }, (_, n) => ({
          at: (start + n * group.gapMs) % (SECONDS * 1000),
          visitor,
        }))
      }).flat(),
    )
    .sort((a, b) => a.at - b.at)
}

const cookieOf = (reply: Reply | undefined) => reply?.headers['Set-Cookie']?.split(';')[0]

export async function simulate(scenario: Scenario) {
  let now = 0
  let waited = 0
  const surge = scenario.surge ? [{ paths: ['/*/*/commit/'], rate: `${BUDGET}/s` }] : []
  const noFiles = {
    label: 'none',
    perHost: false,
    fetch: async () => ({ status: 404, body: Buffer.alloc(0) }),
  }
  const gate = new Gate(configFrom({ offline: true, secret: 'only a simulation', surge }), noFiles, {
    clock: () => now,
    now: () => now + waited,
  })
  const get = ({ peer, jar }: Visitor, target: string, cookie = jar.cookie) =>
    gate.decide({ method: 'GET', target, peer, headers: { ...HEADERS, cookie } })

  /** Only the ticket's clock sees the wait, which keeps the requests in order. */
  async function answer(visitor: Visitor, challenge: Reply): Promise<void> {
    const link = /href="(\/\.robotgate[^"]+)"/.exec(challenge.body.toString())?.[1] ?? ''
    waited += 1000
    const pass = cookieOf((await get(visitor, link.replace('&#38;', '&'), cookieOf(challenge))).reply)
    if (pass) visitor.jar.cookie = pass
  }

  const served = { people: 0, swarm: 0 }
  let mostChallenges = 0
  for (const [index, { at, visitor }] of schedule(scenario).entries()) {
    now = at
    const target = `/ann/tool/commit/${index.toString(16)}`
    let decision = await get(visitor, target)
    if (decision.action === 'challenge' && decision.reply && visitor.solves) {
      if (visitor.isPerson) mostChallenges = Math.max(mostChallenges, ++visitor.challenges)
      await answer(visitor, decision.reply)
      decision = await get(visitor, target)
    }
    if (decision.action === 'allow') served[visitor.isPerson ? 'people' : 'swarm']++
  }
  return {
    load: (served.people + served.swarm) / SECONDS,
    swarmLoad: served.swarm / SECONDS,
    peopleServed: served.people / (PEOPLE.size * PEOPLE.requests),
    mostChallenges,
  }
}
