# Kinds are model-labelled from the purpose that the source states.
operator: OpenAI
source: https://developers.openai.com/api/docs/bots
groups:
  - kind: ai-training
    clients:
      - GPTBot
  - kind: ai-search
    clients:
      - OAI-SearchBot
  - kind: ai-assistant
    clients:
      - ChatGPT-User
  - kind: monitor
    clients:
      - OAI-AdsBot
  - kind: ai-agent
    source: https://github.com/ai-robots-txt/ai.robots.txt
    clients:
      - { name: ChatGPT Agent, aliases: [ChatGPT-Agent] }
      - { name: Operator, match: leading }
