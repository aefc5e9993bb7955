# Kinds are model-labelled from the purpose that the source states.
# Not used, because Google's customers send requests from them: user-triggered-fetchers.json and
# googleusercontent.com.
operator: Google
maxCrawlDelay: 0
groups:
  - kind: search
    source: https://developers.google.com/crawling/docs/crawlers-fetchers/google-common-crawlers
    ranges: &common [https://developers.google.com/static/crawling/ipranges/common-crawlers.json]
    dns: &crawlHosts [googlebot.com, rate-limited-proxy-*.google.com]
    clients:
      - Googlebot
  - kind: search
    fallbacks: [Googlebot]
    source: https://developers.google.com/crawling/docs/crawlers-fetchers/google-common-crawlers
    ranges: *common
    dns: *crawlHosts
    clients:
      - Googlebot-Image
      - Googlebot-Video
      - Googlebot-News
      - Googlebot-Mobile
      - Google-InspectionTool
  - kind: crawler
    source: https://developers.google.com/crawling/docs/crawlers-fetchers/google-common-crawlers
    ranges: *common
    dns: *crawlHosts
    clients:
      - GoogleOther
      - { name: GoogleOther-Image, fallbacks: [GoogleOther] }
      - { name: GoogleOther-Video, fallbacks: [GoogleOther] }
  - kind: ai-search
    source: https://developers.google.com/crawling/docs/crawlers-fetchers/google-common-crawlers
    ranges: *common
    dns: *crawlHosts
    clients:
      - { name: Google-CloudVertexBot, aliases: [CloudVertexBot], fallbacks: [Googlebot] }
  - kind: ai-training
    source: https://developers.google.com/crawling/docs/crawlers-fetchers/google-common-crawlers
    clients:
      - { name: Google-Extended, controlToken: true }
  - kind: monitor
    source: https://developers.google.com/crawling/docs/crawlers-fetchers/google-special-case-crawlers
    ranges:
      - https://developers.google.com/static/crawling/ipranges/special-crawlers.json
      - https://developers.google.com/static/crawling/ipranges/common-crawlers.json
    dns: *crawlHosts
    clients:
      - AdsBot-Google
      - { name: AdsBot-Google-Mobile, aliases: [AdsBot-Google-Mobile-Apps] }
      - { name: Mediapartners-Google, aliases: [Mediapartners] }
      - APIs-Google
      - Storebot-Google
      - { name: Google-Safety, exhaustive: false }
  - kind: ai-agent
    source: https://developers.google.com/crawling/docs/crawlers-fetchers/google-user-triggered-fetchers
    ranges: [https://developers.google.com/static/crawling/ipranges/user-triggered-agents.json]
    signatureAgent: [https://agent.bot.goog]
    clients:
      - Google-Agent
  - kind: ai-assistant
    source: https://developers.google.com/crawling/docs/crawlers-fetchers/google-user-triggered-fetchers
    ranges:
      &fetchers [https://developers.google.com/static/crawling/ipranges/user-triggered-fetchers-google.json]
    dns: &fetcherHosts [google-proxy-*.google.com]
    exhaustive: false
    clients:
      - { name: Google-GeminiNotebook, aliases: [Google-NotebookLM, NotebookLM] }
  - kind: feed
    source: https://developers.google.com/crawling/docs/crawlers-fetchers/google-user-triggered-fetchers
    ranges: *fetchers
    dns: *fetcherHosts
    exhaustive: false
    clients:
      - FeedFetcher-Google
      - GoogleProducer
  - kind: preview
    source: https://developers.google.com/crawling/docs/crawlers-fetchers/google-user-triggered-fetchers
    ranges: *fetchers
    dns: *fetcherHosts
    exhaustive: false
    clients:
      - GoogleMessages
  - kind: monitor
    source: https://developers.google.com/crawling/docs/crawlers-fetchers/google-user-triggered-fetchers
    ranges: *fetchers
    dns: *fetcherHosts
    exhaustive: false
    clients:
      - Google-Site-Verification
      - Google-CWS
  - kind: tool
    source: https://developers.google.com/crawling/docs/crawlers-fetchers/google-user-triggered-fetchers
    ranges: *fetchers
    dns: *fetcherHosts
    exhaustive: false
    clients:
      - Google-Read-Aloud
      - Google-Pinpoint
  - kind: ai-agent
    source: https://github.com/ai-robots-txt/ai.robots.txt
    clients:
      - GoogleAgent-Mariner
      - { name: Google-Gemini-CLI, aliases: [GeminiCLI] }
  - kind: ai-assistant
    source: https://github.com/ai-robots-txt/ai.robots.txt
    clients:
      - Gemini-Deep-Research
      - GoogleAgent-URLContext
      - Google-Firebase
  - kind: monitor
    source: https://github.com/arcjet/well-known-bots
    clients:
      - Google-Ads-Conversions
      - Google-Adwords-Instant
      - Google-Structured-Data-Testing-Tool
      - Google-Certificates-Bridge
      - google-xrawler
      - Chrome-Lighthouse
  - kind: preview
    source: https://github.com/arcjet/well-known-bots
    clients:
      - Google Web Preview
      - Google Favicon
      - Google-PhysicalWeb
  - kind: preview
    source: model-labelled
    clients:
      - GoogleImageProxy
      - Google-PageRenderer
  - kind: tool
    source: https://github.com/arcjet/well-known-bots
    clients:
      - { name: AppEngine-Google, library: true }
