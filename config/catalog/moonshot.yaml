# Kinds are model-labelled from the purpose that the source states.
operator: Moonshot
source: https://www.kimi.ai/policies/kimi-crawlers
groups:
  - kind: ai-training
    clients:
      - KimiBot
  - kind: ai-search
    clients:
      - Kimi-SearchBot
  - kind: ai-assistant
    clients:
      - Kimi-User
