# Kinds are model-labelled from the purpose that the source states.
operator: Huawei
source: https://webmaster.petalsearch.com/site/petalbot
groups:
  - kind: search
    # Not confirmed by the operator.
    dns: [petalsearch.com, aspiegel.com]
    exhaustive: false
    clients:
      - { name: PetalBot, aliases: [AspiegelBot] }
  - kind: ai-training
    source: https://github.com/ai-robots-txt/ai.robots.txt
    clients:
      - PanguBot
