# Fediverse servers fetch link previews and each other's posts. Several put Bot in their User-Agent. Kinds
# are model-labelled.
source: model-labelled
groups:
  - kind: preview
    source: https://github.com/arcjet/well-known-bots
    clients:
      - Mastodon
      - Friendica
      - { name: Lemmy, match: product }
  - kind: preview
    clients:
      - Pleroma
      - Akkoma
      - Misskey
      - { name: Sharkey, match: product }
      - { name: Firefish, match: product }
      - Calckey
      - { name: Iceshrimp, aliases: [Iceshrimp.NET] }
      - FoundKey
      - { name: CherryPick, match: product }
      - GoToSocial
      - { name: Pixelfed, aliases: [PixelfedBot] }
      - PeerTube
      - { name: Mbin, match: product, aliases: [MbinBot] }
      - { name: kbin, match: product, aliases: [kbinBot] }
      - PieFed
      - Hubzilla
      - BookWyrm
      - WriteFreely
      - Funkwhale
      - Mobilizon
      - Owncast
      - { name: Takahe, match: product }
      - { name: snac, match: product }
      - { name: Mitra, match: product }
      - Fedify
      - { name: GNUsocial, aliases: [GNU social] }
      - { name: Hometown, match: product }
      - Bridgy Fed
      - Castopod
