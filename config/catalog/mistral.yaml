# Kinds are model-labelled from the purpose that the source states.
operator: Mistral
source: https://docs.mistral.ai/robots
groups:
  - kind: ai-training
    clients:
      - MistralAI-Training
  - kind: ai-search
    clients:
      - MistralAI-Index
  - kind: ai-assistant
    clients:
      - MistralAI-User
