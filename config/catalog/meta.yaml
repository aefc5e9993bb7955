# Kinds are model-labelled from the purpose that the source states.
operator: Meta
source: https://developers.facebook.com/docs/sharing/webmasters/web-crawlers
# The whole company's addresses, and phones fetch previews under Meta's names too.
ranges: [https://www.facebook.com/peering/geofeed]
exhaustive: false
groups:
  - kind: ai-training
    clients:
      - meta-externalagent
  - kind: ai-search
    clients:
      - meta-webindexer
  - kind: ai-assistant
    clients:
      - meta-externalfetcher
  - kind: monitor
    clients:
      - meta-externalads
  - kind: preview
    clients:
      - { name: facebookexternalhit, aliases: [Facebot] }
  - kind: ai-training
    source: https://github.com/ai-robots-txt/ai.robots.txt
    clients:
      - FacebookBot
  - kind: monitor
    source: https://github.com/arcjet/well-known-bots
    clients:
      - facebookcatalog
  - kind: preview
    source: https://github.com/arcjet/well-known-bots
    clients:
      - { name: WhatsApp, match: leading }
