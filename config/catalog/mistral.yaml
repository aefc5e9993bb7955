# Kinds are model-labelled from the purpose that the source states.
operator: Mistral
source: https://docs.mistral.ai/robots
groups:
  - kind: ai-training
    clients:
      - MistralAI-Training
  - kind: ai-search
    ranges: [https://mistral.ai/mistralai-index-ips.json]
    clients:
      - MistralAI-Index
  - kind: ai-assistant
    ranges: [https://mistral.ai/mistralai-user-ips.json]
    clients:
      - MistralAI-User
