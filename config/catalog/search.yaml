# Search engines that the public uses and whose operator has no file of its own. The kind has privileges, so
# small, private and closed engines are in crawlers.yaml. Kinds are model-labelled.
source: https://github.com/arcjet/well-known-bots
groups:
  - kind: search
    clients:
      - { name: Slurp, operator: Yahoo }
      - { name: Y!J-BRW, operator: LY Corporation, aliases: [Y!J-ASR, Y!J-WSC, Y!J-BRJ, Y!J-BRU] }
      - {
          name: Sogou web spider,
          operator: Sogou,
          aliases:
            [Sogou inst spider, Sogou News Spider, Sogou Pic Spider, Sogou Orion spider, Sogou spider2],
        }
      - { name: 360Spider, operator: Qihoo 360, aliases: [HaosouSpider] }
      - { name: YisouSpider, operator: Shenma }
      - { name: Daum, operator: Kakao, match: leading }
      - { name: Daumoa, operator: Kakao }
      - {
          name: coccocbot,
          operator: Coc Coc,
          aliases: [coccocbot-web, coccocbot-image, image.coccoc, imagecoccoc],
        }
      - { name: coccoc, operator: Coc Coc, match: leading }
      - { name: Qwantbot, operator: Qwant, aliases: [Qwantify, Qwantbot-news] }
      - { name: Mail.RU_Bot, operator: VK }
      - { name: search.marginalia.nu, operator: Marginalia }
      - { name: StractBot, operator: Stract }
      - { name: SeekportBot, operator: Seekport, aliases: [Seekport Crawler] }
      - { name: ZumBot, operator: ZUM }
      - { name: Linespider, operator: LY Corporation }
      - { name: ichiro, operator: goo, match: product }
  - kind: search
    source: model-labelled
    clients:
      - { name: Kagibot, operator: Kagi }
      - { name: YepBot, operator: Ahrefs }
