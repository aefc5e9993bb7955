# Kinds are model-labelled from the purpose that the source states.
operator: Naver
source: https://searchadvisor.naver.com/guide/seo-basic-firewall
groups:
  - kind: search
    ranges: [https://searchadvisor.naver.com/doc/naverbot.json]
    dns: [naver.com]
    signatureAgent: [https://bot.naver.com]
    clients:
      - { name: Yeti, match: product }
  - kind: feed
    source: https://github.com/arcjet/well-known-bots
    clients:
      - NAVER Blog Rssbot
