import { isIP } from 'node:net'
import { ConfigError } from '../config/problems.js'
import type { Decision } from '../gate/decision.js'
import { awaitIdentity, rehearse } from '../gate/rehearse.js'
import { inert, paintAction } from '../insight/terminal.js'
import type { Explanation } from '../insight/views/dashboard.js'
import { wrapped } from '../insight/wrap.js'
import { splitTarget } from '../robots/target.js'
import { describeFiles, describeLimit } from './describe.js'
import { openSite } from './open-site.js'
import type { GlobalOptions } from './options.js'
import { EXIT, print, type Row, table } from './output.js'

export interface ExplainOptions extends GlobalOptions {
  agent: string
  address?: string
  method: string
  json?: boolean
}

const CONFIG_RULES: Record<string, string> = {
  impostor: "the address is not one of its operator's",
  'open-path': 'this path is open to everybody',
  'robots.txt:unavailable': 'crawlers are held off while robots.txt cannot be read',
}

/** Of no interest when the question gave no address. */
const ABOUT_ADDRESS = /^(?:range-|dns-|relayed$)/

function ruleInWords({ rule, policy, client }: Decision): string {
  if (rule) return [rule, policy?.quote(rule) ?? CONFIG_RULES[rule]].filter(Boolean).join('  ')
  return client.kind === 'browser'
    ? 'none: robots files never bind a browser'
    : 'none that binds it covers this request'
}

function asJson({ action, reply, rule, reasons, policy, client, identity, terms }: Decision): object {
  const { kind, name, operator } = client
  const text = rule && policy?.quote(rule)
  return {
    action,
    allowed: action === 'allow',
    status: reply?.status,
    rule,
    text,
    reasons,
    kind,
    name,
    operator,
    identity,
    terms,
  }
}

function asRows(decision: Decision): Row[] {
  const { client, from, identity, budgets, reasons, terms = {} } = decision
  const traits = [
    client.kind,
    client.operator,
    client.name && !client.entry && 'not in the catalogue',
    identity,
  ]
  return [
    ['Client', client.name ? `${client.name} (${traits.filter(Boolean).join(', ')})` : client.kind],
    ['Rule', inert(ruleInWords(decision))],
    ...reasons
      .filter((reason) => !from.relayed || !ABOUT_ADDRESS.test(reason))
      .map((reason): Row => ['Reason', reason]),
    ...Object.entries(terms).map(([term, text]): Row => ['Terms', inert(`${term}: ${text}`)]),
    ...budgets.map(({ limit }): Row => ['Pace', `${describeLimit(limit)} (${limit.rule})`]),
  ]
}

function outcomeOf({ action, reply }: Decision): string {
  if (action === 'allow') return 'Allowed'
  return reply ? `Refused with ${reply.status}` : 'Would be refused'
}

/** For this command and for the dashboard's box. */
export const explanationOf = (decision: Decision): Explanation => ({
  action: decision.action,
  outcome: outcomeOf(decision),
  request: `${decision.request.method} ${decision.request.target}`,
  rows: asRows(decision),
})

export async function explain(location: string, path: string, options: ExplainOptions): Promise<void> {
  const { agent: userAgent, address } = options
  if (address !== undefined && !isIP(address))
    throw new ConfigError([`--address: "${address}" is not an IP address`])
  const { gate, site } = await openSite(location, options)
  const method = options.method.toUpperCase()
  const target = splitTarget(path).rest
  if (address !== undefined) await awaitIdentity(gate, { userAgent, target, method, address })
  const decision = await rehearse(gate, { userAgent, target, method, address })
  const { action } = decision
  if (options.json) print(JSON.stringify(asJson(decision), null, 2))
  else {
    const { outcome, request, rows } = explanationOf(decision)
    print(`${paintAction(action, outcome)}: ${inert(request)}`)
    print(wrapped(table([...rows, ...describeFiles(site)])))
  }
  process.exitCode = action === 'allow' ? EXIT.fine : EXIT.refused
}
