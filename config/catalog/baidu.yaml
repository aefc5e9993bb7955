# Kinds are model-labelled from the purpose that the source states.
operator: Baidu
source: http://www.baidu.com/search/spider.html
groups:
  - kind: search
    dns: &hosts [baidu.com, baidu.jp]
    # Some real addresses have no forward record: https://github.com/optimaize/webcrawler-verifier/issues/4
    exhaustive: false
    clients:
      - Baiduspider
  - kind: search
    fallbacks: [Baiduspider]
    dns: *hosts
    exhaustive: false
    clients:
      - Baiduspider-render
      - Baiduspider-image
      - Baiduspider-video
      - Baiduspider-news
  - kind: ai-assistant
    source: https://github.com/ai-robots-txt/ai.robots.txt
    clients:
      - YiyanBot
  - kind: monitor
    source: https://github.com/arcjet/well-known-bots
    clients:
      - {
          name: Baidu-YunGuanCe,
          aliases:
            [
              Baidu-YunGuanCe-Bot,
              Baidu-YunGuanCe-SLABot,
              Baidu-YunGuanCe-ScanBot,
              Baidu-YunGuanCe-PerfBot,
              Baidu-YunGuanCe-VSBot,
            ],
        }
