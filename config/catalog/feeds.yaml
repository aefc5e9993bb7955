# Feed readers and podcast apps. Kinds are model-labelled.
source: https://github.com/arcjet/well-known-bots
groups:
  - kind: feed
    clients:
      - { name: Feedly, aliases: [FeedlyBot, FeedlyApp] }
      - Feedbin
      - NewsBlur
      - { name: Inoreader, aliases: [inoreader.com] }
      - Miniflux
      - FreshRSS
      - Tiny Tiny RSS
      - { name: Feedspot, aliases: [Feedspotbot] }
      - BazQux
      - theoldreader.com
      - Superfeedr
      - Netvibes
      - g2reader-bot
      - RSSingBot
      - SerendeputyBot
      - AwarioRssBot
      - Gwene
      - fedoraplanet
      - NextCloud-News
      - Hatena Antenna
      - { name: Fever, match: leading }
      - SimplePie
  - kind: feed
    source: https://github.com/monperrus/crawler-user-agents
    clients:
      - AllAfrica NewsBot
      - rawweb-bot
  - kind: feed
    source: model-labelled
    clients:
      - NetNewsWire
      - Newsboat
      - Newsbeuter
      - Liferea
      - Akregator
      - QuiteRSS
      - CommaFeed
      - Selfoss
      - Newsify
      - { name: Readwise, match: product }
      - ReadKit
      - { name: Reeder, match: product }
      - { name: Thunderbird, match: product }
      - Elfeed
      - { name: yarr, match: leading }
      - Bloglovin
      - Blogtrottr
      - FeedBurner
      - { name: Flipboard, match: leading }
      - { name: Vienna, match: leading }
      - { name: Unread, match: leading }
      - { name: Folo, match: leading }
      - { name: WebSub, match: leading }
      # Podcasts
      - AntennaPod
      - { name: Overcast, match: leading }
      - { name: PocketCasts, aliases: [Pocket Casts] }
      - { name: Castro, match: leading }
      - CastBox
      - { name: Downcast, match: leading }
      - iCatcher
      - gPodder
      - Podbean
      - Podverse
      - Podchaser
      - Podkicker
      - BeyondPod
      - DoggCatcher
      - Player FM
      - PodcastAddict
      - Podcastindex.org
      - ListenNotes
      - Audiobookshelf
      - iVoox
      - Podimo
      - Snipd
      - Goodpods
      - { name: Breaker, match: leading }
      - { name: Spotify, match: leading }
      - { name: Deezer, match: leading }
      - iHeartRadio
      - { name: TuneIn, match: leading }
      - { name: Stitcher, match: leading, aliases: [StitcherBot] }
      - { name: iTunes, match: leading }
