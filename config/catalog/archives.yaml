# Web archives and legal-deposit libraries. Kinds are model-labelled.
source: https://github.com/arcjet/well-known-bots
groups:
  - kind: archive
    clients:
      - { name: archive.org_bot, operator: Internet Archive }
      - { name: ia_archiver, aliases: [ia_archiver-web.archive.org] }
      - heritrix
      - { name: ArchiveBot, operator: Archive Team }
      - { name: bnf.fr_bot, operator: BnF }
      - europarchive.org
      - web-archive-net.com.bot
      - Nicecrawler
      - LinkArchiver
      - { name: CloudFlare-AlwaysOnline, operator: Cloudflare }
  - kind: archive
    source: https://github.com/monperrus/crawler-user-agents
    clients:
      - { name: bl.uk_lddc_bot, operator: British Library }
      - kb.dk_bot
      - NLUX_IAHarvester
      - { name: ArquivoBot, operator: Arquivo.pt, aliases: [Arquivo-web-crawler] }
      - { name: BnFBot, operator: BnF }
      - XY-Archive-Compliance-Crawler
      - UM-Bentley-Archive-It
  - kind: archive
    source: model-labelled
    clients:
      - { name: special_archiver, operator: Internet Archive }
      - { name: Archive-It, operator: Internet Archive }
      - Browsertrix
      - Brozzler
