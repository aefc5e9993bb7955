# Kinds are model-labelled from the purpose that the source states.
operator: OpenAI
source: https://developers.openai.com/api/docs/bots
groups:
  - kind: ai-training
    ranges: [https://openai.com/gptbot.json]
    clients:
      - GPTBot
  - kind: ai-search
    ranges: [https://openai.com/searchbot.json]
    clients:
      - OAI-SearchBot
  - kind: ai-assistant
    ranges: [https://openai.com/chatgpt-user.json]
    clients:
      - ChatGPT-User
  - kind: monitor
    ranges: [https://openai.com/adsbot.json]
    clients:
      - OAI-AdsBot
  - kind: ai-agent
    source: https://github.com/ai-robots-txt/ai.robots.txt
    clients:
      - { name: ChatGPT Agent, aliases: [ChatGPT-Agent], signatureAgent: ["https://chatgpt.com"] }
      - { name: Operator, match: leading }
