# Kinds are model-labelled from the purpose that the source states.
operator: Common Crawl
source: https://commoncrawl.org/ccbot
groups:
  - kind: ai-training
    ranges: [https://index.commoncrawl.org/ccbot.json]
    dns: [crawl.commoncrawl.org]
    clients:
      - CCBot
