# Kinds are model-labelled from the purpose that the source states.
operator: Perplexity
source: https://docs.perplexity.ai/docs/resources/perplexity-crawlers
groups:
  - kind: ai-search
    ranges: [https://www.perplexity.ai/perplexitybot.json]
    clients:
      - PerplexityBot
  - kind: ai-assistant
    ranges: [https://www.perplexity.ai/perplexity-user.json]
    clients:
      - { name: Perplexity-User, aliases: [PerplexityUser] }
