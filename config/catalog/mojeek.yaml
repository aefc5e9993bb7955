# Kinds are model-labelled from the purpose that the source states.
operator: Mojeek
source: https://github.com/arcjet/well-known-bots
groups:
  - kind: search
    ranges: [https://www.mojeek.com/mojeekbot.json]
    clients:
      - MojeekBot
