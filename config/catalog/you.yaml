# Kinds are model-labelled from the purpose that the source states.
operator: You.com
source: https://you.com/docs/youbot
groups:
  - kind: ai-search
    ranges: [68.67.112.0/24]
    dns: [search.you.com]
    signatureAgent: [https://you.com]
    # A range shipped with a release ages, so missing it proves nothing.
    exhaustive: false
    clients:
      - YouBot
