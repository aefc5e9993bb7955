# Kinds are model-labelled from the purpose that the source states.
operator: Moonshot
source: https://www.kimi.ai/policies/kimi-crawlers
groups:
  - kind: ai-training
    ranges: [https://www.kimi.ai/policies/kimibot.json]
    clients:
      - KimiBot
  - kind: ai-search
    ranges: [https://www.kimi.ai/policies/kimi-searchbot.json]
    clients:
      - Kimi-SearchBot
  - kind: ai-assistant
    ranges: [https://www.kimi.ai/policies/kimi-user.json]
    clients:
      - Kimi-User
