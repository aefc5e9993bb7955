# Kinds are model-labelled from the purpose that the source states.
operator: Parallel
source: https://github.com/ai-robots-txt/ai.robots.txt
groups:
  - kind: ai-search
    ranges: [https://docs.parallel.ai/resources/shapbot.json]
    clients:
      - ShapBot
  - kind: ai-assistant
    clients:
      - Shap-User
