# robotgate as a sidecar. Only the gate has a published port, so every visitor passes it.
#
#   docker compose -f docker/compose.yaml up --build
#   curl -i localhost:8080/                # 200
#   curl -i localhost:8080/ -A GPTBot      # 403, by site/robots.txt
name: robotgate-example

services:
  gate:
    build: ..
    environment:
      ROBOTGATE_ORIGIN: http://site:80
      # Behind a load balancer or a TLS proxy on a private network:
      # ROBOTGATE_TRUST_PROXY: private
      # With a config file, mounted below:
      # ROBOTGATE_CONFIG: /etc/robotgate/robotgate.yaml
    ports:
      - "8080:8080"
    volumes:
      - state:/var/lib/robotgate
      # Mount the folder: a mounted file stays the old one when an editor replaces it.
      # - ./robotgate:/etc/robotgate:ro
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    depends_on: [site]

  # Put your own application here.
  site:
    image: nginx:stable-alpine
    volumes:
      - ./site:/usr/share/nginx/html:ro
    restart: unless-stopped

volumes:
  state:
