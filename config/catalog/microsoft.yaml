# Kinds are model-labelled from the purpose that the source states.
operator: Microsoft
source: https://www.bing.com/webmasters/help/how-to-verify-bingbot-3905dc26
groups:
  - kind: search
    maxCrawlDelay: 30
    ranges: &bing [https://www.bing.com/toolbox/bingbot.json]
    dns: &bingHosts [search.msn.com]
    clients:
      - { name: bingbot, fallbacks: [msnbot] }
      - { name: msnbot, aliases: [msnbot-media] }
  - kind: monitor
    ranges: *bing
    dns: *bingHosts
    exhaustive: false
    clients:
      - adidxbot
  - kind: preview
    ranges: *bing
    dns: *bingHosts
    exhaustive: false
    clients:
      - BingPreview
      - MicrosoftPreview
  - kind: ai-search
    source: https://github.com/ai-robots-txt/ai.robots.txt
    clients:
      - AzureAI-SearchBot
  - kind: preview
    source: https://github.com/arcjet/well-known-bots
    clients:
      - SkypeUriPreview
      - LinkedInBot
  - kind: monitor
    source: https://github.com/arcjet/well-known-bots
    clients:
      - AppInsights
      - officestorebot
  - kind: crawler
    source: https://github.com/arcjet/well-known-bots
    clients:
      - msrbot
