# yaml-language-server: $schema=./robotgate.schema.json
#
# Run it:   robotgate --config robotgate.yaml
# Check it: robotgate validate robotgate.yaml
# Saving this file reloads it. Every value shown is the default; the commented lines are examples.

origin: http://localhost:3000 # The one required key. https: and unix: work too.
listen: 127.0.0.1:8080
mode: enforce # observe decides and logs, but changes no response.

# A preset adds to the site's own files: open, attribution, no-training, no-bulk or no-ai.
# preset: no-training
signals: true # Refuse AI clients on Content-Signal, noai and the like.
publish: true # Show this file's refusals in robots.txt.

# Behind a proxy or CDN, name it, or every visitor seems to come from one address.
# trustProxy: [private, cloudflare]
# clientHeader: CF-Connecting-IP

# The robots files come from the origin, unless something else serves them.
# robots: ./public
refresh: 60s

# Refused everywhere, whatever the robots files say.
# block:
#   agents: [Bytespider, '/^evil-scraper/']
#   kinds: [seo]
#   addresses: [203.0.113.0/24]
#   lists: [./more-crawlers.txt]

# Let in, whatever block and the robots files say.
# allow:
#   agents: [AhrefsSiteAudit]
#   kinds: [ai-assistant]
#   addresses: [198.51.100.7]
#   paths: [/webhooks/]

# Paths opened to one verified operator.
# grants:
#   - { operator: OpenAI, paths: [/licensed/] }

# Clients that the catalogue lacks, or that you see differently.
# agents:
#   - { name: ExampleBot, kind: ai-training, ranges: [198.51.100.0/24] }

limits:
  # agents: { ClaudeBot: { rate: 30/m } }
  crawler: { rate: 10/s, burst: 20 } # For each address.
  other: { rate: 50/s, burst: 500 } # For each address. Assets are not counted.

# Scrapers that pose as browsers.
suspects: label # Or limit, challenge, block.
# surge:
#   - { paths: ['/*/*/commit/'], rate: 20/s }

refusal:
  status: 403 # Or 402, 429, 451.
  # message: To license this site, see https://example.org/licensing

log:
  decisions: bots # none, refused, bots or all.
  # file: robotgate.log

# The dashboard, /metrics and health checks.
# admin: { listen: 127.0.0.1:9090 }
