# Kinds are model-labelled from the purpose that the source states.
operator: ByteDance
source: https://github.com/ai-robots-txt/ai.robots.txt
groups:
  - kind: ai-training
    clients:
      - Bytespider
      - TikTokSpider
      - imageSpider
  - kind: ai-agent
    clients:
      - { name: Trae, match: leading }
  - kind: crawler
    source: https://github.com/arcjet/well-known-bots
    clients:
      - ToutiaoSpider
