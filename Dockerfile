ARG BASE=node:24-bookworm-slim

FROM ${BASE} AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY tsconfig.json ./
COPY src src
RUN npm run build \
  && chmod +x dist/cli/main.js \
  && npm ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund

FROM ${BASE}
LABEL org.opencontainers.image.title="robotgate" \
  org.opencontainers.image.description="Your robots.txt, enforced" \
  org.opencontainers.image.licenses="MIT"
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY package.json LICENSE ./
COPY config config
COPY docker/*.js docker/
# The link is for `docker exec <container> robotgate explain ...`.
RUN chmod -R a+rX package.json config docker \
  && ln -s /app/dist/cli/main.js /usr/local/bin/robotgate \
  && install -d -o 1000 -g 1000 /var/lib/robotgate

# No ROBOTGATE_* variable is set here, because it would beat a mounted config file.
# XDG_STATE_HOME makes /var/lib/robotgate the default stateDir.
# Left alone, Node 24's young generation grows by 100 MiB under load and is no faster for it.
ENV NODE_ENV=production XDG_STATE_HOME=/var/lib NODE_OPTIONS=--max-semi-space-size=16
# The base image's `node` user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s CMD ["node", "/app/docker/health.js"]
ENTRYPOINT ["node", "/app/docker/entrypoint.js"]
