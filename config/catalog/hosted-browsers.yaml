# Browsers for hire, known by their signatures. A signature names the platform and not its customer, who
# chooses the User-Agent, so none shares an operator with another client. Kinds are model-labelled.
groups:
  - kind: ai-agent
    match: leading
    clients:
      - name: Cloudflare Browser Run
        signatureAgent: [https://web-bot-auth.cloudflare-browser-rendering-085.workers.dev]
        source: https://developers.cloudflare.com/browser-run/reference/automatic-request-headers/
      - name: Browserbase
        signatureAgent: [https://www.browserbase.com]
        source: https://docs.browserbase.com/platform/identity/web-bot-auth
      - name: Kernel Browser
        signatureAgent: [https://www.kernel.sh]
        source: https://www.kernel.sh/docs/bots
      - name: Shopify Cloudsurf
        signatureAgent: [https://cloudsurf.shopify.io]
        source: https://help.shopify.com/en/manual/intro-to-shopify/bots/cloudsurf
