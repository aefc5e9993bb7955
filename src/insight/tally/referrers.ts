/** The sites of AI services, and their operators as the catalogue names them. */
const SERVICES = new Map([
  ['chatgpt.com', 'OpenAI'],
  ['chat.openai.com', 'OpenAI'],
  ['claude.ai', 'Anthropic'],
  ['perplexity.ai', 'Perplexity'],
  ['gemini.google.com', 'Google'],
  ['copilot.microsoft.com', 'Microsoft'],
  ['meta.ai', 'Meta'],
  ['chat.mistral.ai', 'Mistral'],
  ['chat.deepseek.com', 'DeepSeek'],
  ['grok.com', 'xAI'],
  ['kimi.com', 'Moonshot'],
  ['duck.ai', 'DuckDuckGo'],
  ['you.com', 'You.com'],
])

const HOSTS = [...SERVICES.keys()].join('|').replaceAll('.', '\\.')
const REFERRER = new RegExp(`^https?://(?:www\\.)?(${HOSTS})(?:/|$)`)
/** Apps send no referrer, but some tag their links. */
const TAG = new RegExp(`[?&]utm_source=(${HOSTS})(?:&|$)`)

/** The operator of the AI service from which a visitor followed a link. */
export function referringOperator(referrer: string | undefined, target: string): string | undefined {
  const host = (referrer ? REFERRER.exec(referrer) : TAG.exec(target))?.[1]
  return host && SERVICES.get(host)
}
