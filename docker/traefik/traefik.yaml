# Traefik 3.4 or later in front of an application, asking robotgate about every request. Save both files in
# /etc/traefik/. The gate runs with:
#     origin: http://127.0.0.1:3000      # for the robots files; never this Traefik
#     forwardAuth: traefik
#     trustProxy: [loopback]
entryPoints:
  web:
    address: ":80"
    http:
      # Below the gate's limit, so that no client can make a check fail, and so be let in.
      maxHeaderBytes: 32768
    forwardedHeaders:
      # A CDN or load balancer in front of Traefik, if any. Name it in the gate's trustProxy too.
      trustedIPs: [192.0.2.0/24]
  # Checks pass through here so that they can fail open, which forwardAuth alone cannot do.
  robotgate:
    address: 127.0.0.1:8081
    forwardedHeaders:
      trustedIPs: [127.0.0.1]

providers:
  file:
    filename: /etc/traefik/routes.yaml

global:
  checkNewVersion: false
  sendAnonymousUsage: false
