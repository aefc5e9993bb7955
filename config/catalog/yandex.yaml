# Kinds are model-labelled from the purpose that the source states.
operator: Yandex
source: https://yandex.com/bots
fallbacks: [Yandex]
maxCrawlDelay: 0
dns: [yandex.ru, yandex.net, yandex.com]
groups:
  - kind: search
    clients:
      - YandexBot
      - YandexImages
      - YandexVideo
      - YandexVideoParser
      - YandexMedia
      - YandexBlogs
      - YandexNews
      - YandexMobileBot
      - YandexRenderResourcesBot
      - YandexFavicons
      - YandexImageResizer
      - YandexSitelinks
      - YandexVertis
      - YandexVerticals
      - YandexOntoDB
      - YandexOntoDBAPI
      - YandexTurbo
      - YandexComBot
  - kind: ai-search
    clients:
      - { name: YandexAdditional, aliases: [YandexAdditionalBot] }
  - kind: monitor
    exhaustive: false
    clients:
      - YandexWebmaster
      - YandexMetrika
      - YandexDirect
      - YandexDirectDyn
      - YaDirectFetcher
      - YandexMarket
      - YandexAccessibilityBot
      - YandexPagechecker
      - YandexAdNet
      - YandexPartner
      - YandexSpravBot
      - YandexScreenshotBot
      - YandexMobileScreenShotBot
  - kind: tool
    exhaustive: false
    clients:
      - YandexCalendar
      - YandexUserproxy
      - YandexTracker
