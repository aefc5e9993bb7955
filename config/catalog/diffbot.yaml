# Kinds are model-labelled from the purpose that the source states.
operator: Diffbot
source: https://www.diffbot.com/docs/crawl/faq/robots-txt
groups:
  - kind: ai-training
    clients:
      - Diffbot
  - kind: ai-assistant
    clients:
      - Diffbot-User
