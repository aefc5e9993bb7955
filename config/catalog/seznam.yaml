# Kinds are model-labelled from the purpose that the source states.
operator: Seznam
source: https://github.com/arcjet/well-known-bots
groups:
  - kind: search
    clients:
      - SeznamBot
