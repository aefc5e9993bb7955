# Clients that fetch a link because somebody shared it, and mail image proxies. Kinds are model-labelled.
source: https://github.com/arcjet/well-known-bots
groups:
  - kind: preview
    clients:
      - { name: Twitterbot, operator: X }
      - { name: Slackbot, operator: Slack, aliases: [Slackbot-LinkExpanding] }
      - { name: Slack-ImgProxy, operator: Slack }
      - { name: Discordbot, operator: Discord }
      - { name: TelegramBot, operator: Telegram }
      - { name: redditbot, operator: Reddit }
      - { name: Snap URL Preview Service, operator: Snap }
      - KeybaseBot
      - GroupMeBot
      - Iframely
      - Embedly
      - bitlybot
      - { name: Yahoo Link Preview, operator: Yahoo }
      - FlipboardProxy
      - { name: vkShare, operator: VK }
      - { name: VKRobot, operator: VK }
      - { name: OdklBot, operator: VK }
      - SummalyBot
      - PagePeeker
      - { name: Vercelbot, operator: Vercel }
      - { name: vercel-screenshot, operator: Vercel }
      - MetaURI
      - ZoomBot
      - PocketParser
      - startmebot
      - Refindbot
      - BublupBot
      - OpenGraphCheck
      - Disqus
      - MoodleBot
  - kind: preview
    match: leading
    clients:
      - Viber
      - Synapse
      - NING
      - Valve
  - kind: preview
    operator: Pinterest
    maxCrawlDelay: 1
    source: https://help.pinterest.com/en/business/article/pinterest-crawler
    clients:
      - Pinterestbot
      - { name: Pinterest, match: leading, tokens: [Pinterest, Pinterestbot] }
  - kind: preview
    source: https://github.com/monperrus/crawler-user-agents
    clients:
      - EvernoteRichLinkBot
      - CodaBot
      - Mattermost-Bot
      - Discourse Forum Onebox
      - github-camo
      - LoomlyBot
      - Xing Bot
      - GG PeekBot
      - DingTalkBot-LinkService
      - StartpagePrivateImageProxy
      - Citoid
      - { name: Bluesky, match: leading }
      - { name: Tumblr, match: leading }
      - { name: Instapaper, match: leading }
  - kind: preview
    source: model-labelled
    clients:
      - Bluesky Cardyb
      - kakaotalk-scrap
      - line-poker
      - NotionEmbedder
      - { name: Rocket.Chat, match: leading }
      - ZulipURLPreview
      - YahooMailProxy
      - BufferLinkPreviewBot
      - SteamChatURLLookup
