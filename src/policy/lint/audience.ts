// Whom the files keep out, and whom they fail to.
import type { Client } from '../../clients/client.js'
import { isAi } from '../../config/kinds.js'
import { groupFor } from '../file-rules.js'
import type { Located, Remark } from './finding.js'
import { clientsNamed, namedIn, namesOf, type Subject, shutOutBy } from './subject.js'
import { listed } from './words.js'

const MAIN_SEARCH = ['Googlebot', 'bingbot']
/** Blocking Yandex or Baidu is seldom an accident. These two come with copied lists, or with a closed `*`. */
const OTHER_SEARCH = ['Applebot', 'DuckDuckBot']
const PREVIEWS = ['facebookexternalhit', 'Twitterbot', 'LinkedInBot', 'Slackbot', 'Discordbot']
const MAIN_TRAINERS = `GPTBot ClaudeBot CCBot Google-Extended Applebot-Extended meta-externalagent Bytespider
  Amazonbot`.split(/\s+/)
const RETIRED_FOR_CLAUDEBOT = ['anthropic-ai', 'Claude-Web']

const isShutOutByName = ({ policy }: Subject, client: Client): boolean =>
  shutOutBy(policy, client)?.general === false

function* blocked(
  { policy }: Subject,
  clients: Client[],
  remark: (names: string) => Remark,
): Iterable<Located> {
  const shutOut = clients.filter((client) => shutOutBy(policy, client))
  // Nobody expects that the group for msnbot shuts out Bing.
  const names = shutOut.map(({ name, tokens, fallbacks }) => {
    const parsed = policy.robots?.parsed
    const via = !parsed?.sectionFor(tokens) && fallbacks.find((token) => parsed?.section(token))
    return via ? `${name} (which obeys the group for ${via})` : `${name}`
  })
  for (const client of shutOut) {
    const { file = '', line = 0 } = shutOutBy(policy, client) ?? {}
    yield { ...remark(listed(names)), file, line }
  }
}

export function* wantedVisitorsBlocked(subject: Subject): Iterable<Located> {
  const { classifier, policy } = subject
  const main = clientsNamed(classifier, MAIN_SEARCH)
  const isHidden = main.some((client) => shutOutBy(policy, client))
  yield* blocked(subject, [...main, ...clientsNamed(classifier, OTHER_SEARCH)], (names) => ({
    code: 'search-engines-blocked',
    severity: isHidden ? 'warning' : 'note',
    message: `This closes the site, home page included, to ${names}, so its pages drop out of those search results.`,
    fix: 'If the site should be found there, let them in. To refuse only AI training, name Google-Extended and Applebot-Extended.',
  }))
  const previews = clientsNamed(classifier, PREVIEWS).filter(
    (client) => !isHidden || isShutOutByName(subject, client),
  )
  // The common AI block lists hold facebookexternalhit on purpose, and a closed `*` is a choice too.
  const hasAiList = blockedAi(subject).length > 1
  const isSingledOut = !hasAiList && previews.some((client) => isShutOutByName(subject, client))
  yield* blocked(subject, previews, (names) => ({
    code: 'link-previews-blocked',
    severity: isSingledOut ? 'warning' : 'note',
    message: `This closes the site to ${names}, so links that people share there may show no title or picture.`,
    fix: 'If you want previews, give those names a group with "Allow: /" and take them out of any other.',
  }))
}

/** The AI crawlers that either file names and shuts out. */
function blockedAi(subject: Subject): { client: Client; file: string; line: number }[] {
  const { policy, classifier } = subject
  return [policy.robots, policy.ai].flatMap((file) =>
    file
      ? namedIn(file.parsed, classifier).flatMap(({ client, line }) =>
          client && isAi(client.kind) && isShutOutByName(subject, client)
            ? { client, file: file.name, line }
            : [],
        )
      : [],
  )
}

export function* aiCrawlersLeftOut(subject: Subject): Iterable<Located> {
  const { policy, classifier } = subject
  const blockedOnes = blockedAi(subject)
  // A crawler with a group of its own was thought of.
  const isNamed = (client: Client): boolean =>
    [policy.robots, policy.ai].some((file) => file && groupFor(file.parsed, client))
  const missing = namesOf(
    clientsNamed(classifier, MAIN_TRAINERS).filter(
      (client) => !isNamed(client) && !shutOutBy(policy, client),
    ),
  )
  const retired = missing.includes('ClaudeBot')
    ? blockedOnes.find(({ client }) => RETIRED_FOR_CLAUDEBOT.includes(client.name ?? ''))
    : undefined
  const first = retired ?? blockedOnes[0]
  const names = namesOf([...new Set(blockedOnes.map(({ client }) => client))])
  if (!first || missing.length === 0 || (names.length < 2 && !retired)) return
  const outdated = retired ? ` Anthropic crawls as ClaudeBot, not as ${retired.client.name}.` : ''
  yield {
    file: first.file,
    line: first.line,
    code: 'ai-crawlers-left-out',
    severity: retired && 'warning',
    message: `You block ${listed(names)}, but leave the site open to AI training by ${listed(missing, MAIN_TRAINERS.length)}.${outdated}`,
    fix: 'Add those names, or let a preset keep the list: robotgate generate --preset no-training --site <site>',
  }
}

export function* controlTokensAsCrawlers(subject: Subject): Iterable<Located> {
  const { policy, classifier } = subject
  const code = 'control-token-as-crawler'
  const blockedOnes = blockedAi(subject)
  const [only] = blockedOnes.every(({ client }) => client.entry?.controlToken) ? blockedOnes : []
  if (only) {
    yield {
      file: only.file,
      line: only.line,
      code,
      severity: 'note',
      message: `${only.client.name} is not a crawler. It tells ${only.client.operator} not to train on what its search crawler fetches, and stops no request.`,
      fix: 'To keep AI crawlers out, name them too: robotgate generate --preset no-training --site <site>',
    }
  }
  if (!policy.robots) return
  const isToken = (name: string): boolean => classifier.named(name)?.entry?.controlToken === true
  for (const { agents, records } of policy.robots.parsed.groups) {
    const delay = records.find(({ key }) => key === 'crawl-delay')
    if (!delay || !agents.every(({ value }) => isToken(value))) continue
    yield {
      file: policy.robots.name,
      line: delay.line,
      code,
      message: `${agents[0]?.value} is not a crawler: it only says how fetched pages may be used, so there is nothing to slow down.`,
      fix: 'Delete the line. Only Allow and Disallow mean something in this group.',
    }
  }
}
