# Kinds are model-labelled from the purpose that the source states.
operator: Mojeek
source: https://github.com/arcjet/well-known-bots
groups:
  - kind: search
    clients:
      - MojeekBot
