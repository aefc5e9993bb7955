# Kinds are model-labelled from the purpose that the source states.
operator: Ahrefs
source: https://ahrefs.com/robot
groups:
  - kind: seo
    ranges: [https://api.ahrefs.com/v3/public/crawler-ip-ranges]
    dns: [ahrefs.com, ahrefs.net]
    clients:
      - AhrefsBot
      - AhrefsSiteAudit
