# Kinds are model-labelled from the purpose that the source states.
operator: DuckDuckGo
source: https://duckduckgo.com/duckduckgo-help-pages/results/duckduckbot
groups:
  - kind: search
    ranges: [https://duckduckgo.com/duckduckbot.json]
    clients:
      - { name: DuckDuckBot, aliases: [DuckDuckBot-Https] }
  - kind: ai-assistant
    ranges: [https://duckduckgo.com/duckassistbot.json]
    signatureAgent: [https://assistbot.duckduckgo.com]
    clients:
      - DuckAssistBot
  - kind: preview
    source: https://github.com/arcjet/well-known-bots
    clients:
      - DuckDuckGo-Favicons-Bot
