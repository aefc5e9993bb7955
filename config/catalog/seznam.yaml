# Kinds are model-labelled from the purpose that the source states.
operator: Seznam
source: https://github.com/arcjet/well-known-bots
groups:
  - kind: search
    ranges: [https://search.seznam.cz/ipranges/seznambot.json]
    dns: [seznam.cz]
    clients:
      - SeznamBot
