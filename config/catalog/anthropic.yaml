# Kinds are model-labelled from the purpose that the source states.
operator: Anthropic
source: https://support.claude.com/en/articles/8896518
groups:
  - kind: ai-training
    ranges: [https://claude.com/crawling/bots.json]
    clients:
      - ClaudeBot
  - kind: ai-search
    ranges: [https://claude.com/crawling/bots.json]
    clients:
      - Claude-SearchBot
  - kind: ai-assistant
    ranges: [https://claude.com/crawling/bots.json]
    clients:
      - Claude-User
  - kind: ai-agent
    source: https://support.claude.com/en/articles/18234133
    ranges: ["https://claude.com/.well-known/sail#Claude-Agent"]
    clients:
      - Claude-Agent
  - kind: ai-agent
    source: https://github.com/ai-robots-txt/ai.robots.txt
    clients:
      - { name: Claude-Code, aliases: [claude-cli] }
  - kind: ai-training
    source: https://github.com/ai-robots-txt/ai.robots.txt
    clients:
      - anthropic-ai
  - kind: ai-assistant
    source: https://github.com/ai-robots-txt/ai.robots.txt
    clients:
      - Claude-Web
