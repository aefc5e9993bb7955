# Kinds are model-labelled from the purpose that the source states.
operator: Anthropic
source: https://support.claude.com/en/articles/8896518
groups:
  - kind: ai-training
    clients:
      - ClaudeBot
  - kind: ai-search
    clients:
      - Claude-SearchBot
  - kind: ai-assistant
    clients:
      - Claude-User
  - kind: ai-agent
    source: https://support.claude.com/en/articles/18234133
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
