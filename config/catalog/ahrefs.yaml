# Kinds are model-labelled from the purpose that the source states.
operator: Ahrefs
source: https://ahrefs.com/robot
groups:
  - kind: seo
    clients:
      - AhrefsBot
      - AhrefsSiteAudit
