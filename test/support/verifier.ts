import { onTestFinished } from 'vitest'
import { Classifier } from '../../src/clients/classify.js'
import { AddressResolver } from '../../src/clients/client-address.js'
import { Verifier } from '../../src/clients/verify/verifier.js'
import { agentSchema } from '../../src/config/agent.js'
import { startDnsServer } from './dns-server.js'
import { loopbackFetch } from './list-server.js'

export const MINUTE = 60_000
export const HOUR = 60 * MINUTE

/** A Verifier that reaches only loopback, with a DNS server of its own and a clock that stands still. */
export async function startVerifier({ hosts, mirrors, environment, ...initial } = {}) {
  const dns = await startDnsServer(hosts)
  const clock = { now: Date.now() }
  const warnings = []
  const verifier = new Verifier({
    fetch: loopbackFetch(mirrors),
    now: () => clock.now,
    warn: (message) => warnings.push(message),
    ...environment,
  })
  onTestFinished(() => verifier.close())
  const addresses = new AddressResolver([], undefined, verifier.networks)
  let classifier: Classifier
  function configure({ agents = [], ...settings } = {}) {
    classifier = new Classifier(agents.map((agent) => agentSchema.parse(agent)))
    verifier.configure(classifier, { offline: false, blockLists: [], ...settings, dns: [dns.address] })
  }
  configure(initial)
  const asking =
    (verb) =>
    (userAgent, address, headers = {}, target = '/') =>
      verifier[verb](classifier.classify(userAgent), addresses.resolve(address, headers), {
        method: 'GET',
        target,
        headers: { host: 'example.com', ...headers },
      })
  return {
    verifier,
    dns,
    clock,
    warnings,
    configure,
    identify: asking('identify'),
    settle: asking('settle'),
    listing: (userAgent) => verifier.listing(classifier.classify(userAgent)),
    statusOf: (source) => verifier.status().find((list) => list.source === source),
    /** Lets time pass, then does what the timer would. */
    after(ms) {
      clock.now += ms
      return verifier.refresh()
    },
  }
}
