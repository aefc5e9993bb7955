# Kinds are model-labelled from the purpose that the source states.
operator: Semrush
source: https://www.semrush.com/bot/
maxCrawlDelay: 10
# Not confirmed by the operator.
dns: [semrush.com]
exhaustive: false
groups:
  - kind: seo
    clients:
      - SemrushBot
      - SemrushBot-BA
      - SemrushBot-SI
      - SemrushBot-SWA
      - SemrushBot-OCOB
      - SemrushBot-FT
      - SemrushBot-ESI
      - SemrushBot-SA
      - SemrushBot-CT
      - SemrushBot-BM
      - SiteAuditBot
      - SplitSignalBot
      - RyteBot
