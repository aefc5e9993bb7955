# Kinds are model-labelled from the purpose that the source states.
operator: Amazon
source: https://developer.amazon.com/amazonbot
groups:
  - kind: ai-training
    maxCrawlDelay: 0
    ranges: [https://developer.amazon.com/amazonbot/ip-addresses/]
    dns: [crawl.amazonbot.amazon]
    clients:
      - Amazonbot
  - kind: ai-search
    maxCrawlDelay: 0
    ranges: [https://developer.amazon.com/amazonbot/searchbot-ip-addresses/]
    clients:
      - Amzn-SearchBot
  - kind: ai-assistant
    maxCrawlDelay: 0
    ranges: [https://developer.amazon.com/amazonbot/live-ip-addresses/]
    clients:
      - Amzn-User
  - kind: ai-search
    source: https://github.com/ai-robots-txt/ai.robots.txt
    clients:
      - { name: amazon-kendra, aliases: [KendraBot] }
      - amazon-QBusiness
      - bedrockbot
  - kind: ai-agent
    source: https://github.com/ai-robots-txt/ai.robots.txt
    clients:
      - AmazonBuyForMe
      - NovaAct
  - kind: monitor
    source: https://github.com/arcjet/well-known-bots
    clients:
      - AmazonAdBot
      - { name: Amazon-Route53-Health-Check-Service, aliases: [Amazon Route 53 Health Check Service] }
  - kind: tool
    source: https://github.com/arcjet/well-known-bots
    clients:
      - Amazon CloudFront
