# Kinds are model-labelled from the purpose that the source states.
operator: Perplexity
source: https://docs.perplexity.ai/docs/resources/perplexity-crawlers
groups:
  - kind: ai-search
    clients:
      - PerplexityBot
  - kind: ai-assistant
    clients:
      - { name: Perplexity-User, aliases: [PerplexityUser] }
