# Kinds are model-labelled from the purpose that the source states.
operator: DuckDuckGo
source: https://duckduckgo.com/duckduckgo-help-pages/results/duckduckbot
groups:
  - kind: search
    clients:
      - { name: DuckDuckBot, aliases: [DuckDuckBot-Https] }
  - kind: ai-assistant
    clients:
      - DuckAssistBot
  - kind: preview
    source: https://github.com/arcjet/well-known-bots
    clients:
      - DuckDuckGo-Favicons-Bot
