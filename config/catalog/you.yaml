# Kinds are model-labelled from the purpose that the source states.
operator: You.com
source: https://you.com/docs/youbot
groups:
  - kind: ai-search
    clients:
      - YouBot
