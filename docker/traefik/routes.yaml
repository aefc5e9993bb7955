# The routes for traefik.yaml.
http:
  routers:
    site:
      entryPoints: [web]
      rule: Host(`example.org`)
      middlewares: [robotgate]
      service: site
    robots:
      entryPoints: [web]
      rule: Host(`example.org`) && (Path(`/robots.txt`) || Path(`/ai.robots.txt`))
      middlewares: [robotgate-files, robotgate]
      service: site
    robotgate:
      entryPoints: [robotgate]
      rule: Path(`/.robotgate/check`)
      # Without this middleware visitors get 502 while the gate is down.
      middlewares: [robotgate-fail-open]
      service: robotgate

  middlewares:
    robotgate:
      chain:
        middlewares: [robotgate-unforge, robotgate-check]
    # A CDN would pass these on from the client, and Traefik would believe them.
    robotgate-unforge:
      headers:
        customRequestHeaders:
          X-Forwarded-Method: ""
          X-Forwarded-Uri: ""
          X-Forwarded-Host: ""
    robotgate-check:
      forwardAuth:
        address: http://127.0.0.1:8081/.robotgate/check
        trustForwardHeader: true
        preserveLocationHeader: true
        maxResponseBodySize: 1048576
        # These replace any that the client sent.
        authResponseHeadersRegex: (?i)^x[-_]robotgate[-_]
    # Every 2xx means "allow", so the gate says 460 when it has a robots file to serve.
    robotgate-files:
      errors:
        status: ["460"]
        statusRewrites: { "460": 200 }
        service: robotgate
        query: /.robotgate/reply?url={url}
    robotgate-fail-open:
      errors:
        status: ["500", "502", "504"]
        statusRewrites: { "500-504": 200 }
        service: noop@internal

  services:
    site:
      loadBalancer:
        servers: [{ url: "http://127.0.0.1:3000" }]
    robotgate:
      loadBalancer:
        servers: [{ url: "http://127.0.0.1:8080" }]
        serversTransport: robotgate

  serversTransports:
    robotgate:
      forwardingTimeouts: { dialTimeout: 1s, responseHeaderTimeout: 5s, idleConnTimeout: 60s }
