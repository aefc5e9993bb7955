# Kinds are model-labelled from the purpose that the source states.
operator: Apple
source: https://support.apple.com/en-us/119829
groups:
  - kind: search
    ranges: [https://search.developer.apple.com/applebot.json]
    dns: [applebot.apple.com]
    clients:
      - { name: Applebot, fallbacks: [Googlebot], maxCrawlDelay: 0 }
  - kind: ai-training
    clients:
      - { name: Applebot-Extended, controlToken: true }
  - kind: feed
    source: https://github.com/arcjet/well-known-bots
    clients:
      - { name: iTMS, match: leading }
