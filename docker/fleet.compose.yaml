# Three gates that share their limits through Valkey, behind a load balancer.
#
#   export ROBOTGATE_SECRET=$(openssl rand -hex 32)
#   docker compose -f docker/fleet.compose.yaml up --build
#   curl -i localhost:8080/ -A GPTBot      # 403, by site/robots.txt
name: robotgate-fleet

services:
  # Put your own load balancer here. Docker's DNS gives it the address of each gate.
  balancer:
    image: caddy:2-alpine
    configs:
      - { source: balancer, target: /etc/caddy/Caddyfile }
    ports:
      - "8080:8080"
    restart: unless-stopped
    depends_on: [gate]

  gate:
    build: ..
    deploy:
      replicas: 3
    environment:
      ROBOTGATE_ORIGIN: http://site:80
      ROBOTGATE_TRUST_PROXY: private
      ROBOTGATE_STORE: redis://store:6379
      # The same for all, so that each accepts the passes of the others.
      ROBOTGATE_SECRET: ${ROBOTGATE_SECRET:?set it to a long random string}
    # Only caches are kept here.
    tmpfs: ["/var/lib/robotgate:uid=1000,gid=1000"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    depends_on: [site, store]

  # It holds only budgets, which expire, so nothing is saved.
  store:
    image: valkey/valkey:8-alpine
    command: [valkey-server, --save, "", --maxmemory, 128mb, --maxmemory-policy, volatile-ttl]
    restart: unless-stopped

  # Put your own application here.
  site:
    image: nginx:stable-alpine
    volumes:
      - ./site:/usr/share/nginx/html:ro
    restart: unless-stopped

configs:
  balancer:
    content: |
      :8080 {
        reverse_proxy {
          dynamic a gate 8080
          lb_try_duration 5s
        }
      }
