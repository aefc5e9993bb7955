# AI clients of operators without a file of their own. Kinds are model-labelled.
source: https://github.com/ai-robots-txt/ai.robots.txt
groups:
  - kind: ai-training
    clients:
      - { name: AI2Bot, operator: Ai2 }
      - { name: Ai2Bot-Dolma, operator: Ai2 }
      - { name: aiHitBot, operator: aiHit }
      - { name: AgentTimes, operator: The Agent Times }
      - { name: ApifyBot, operator: Apify }
      - { name: ApifyWebsiteContentCrawler, operator: Apify }
      - { name: Brightbot, operator: Bright Data, aliases: [Brightbot 1.0] }
      - { name: ChatGLM-Spider, operator: Zhipu AI }
      - { name: cohere-ai, operator: Cohere }
      - { name: cohere-training-data-crawler, operator: Cohere }
      - { name: Cotoyogi, operator: ROIS }
      - { name: CragCrawler, operator: CragSoftware }
      - { name: Crawl4AI, aliases: [crawl4ai-adapter] }
      - { name: Crawlspace, operator: Crawlspace }
      - { name: Datenbank Crawler, operator: Datenbank }
      - { name: DeepSeekBot, operator: DeepSeek }
      - { name: Echobot Bot, operator: Echobox }
      - { name: Factset_spyderbot, operator: FactSet }
      - { name: FirecrawlAgent, operator: Firecrawl, aliases: [Firecrawl] }
      - FriendlyCrawler
      - { name: ICC-Crawler, operator: NICT }
      - { name: ImagesiftBot, operator: ImageSift }
      - img2dataset
      - { name: ISSCyberRiskCrawler, operator: ISS-Corporate }
      - { name: Kangaroo Bot, operator: Kangaroo LLM }
      - { name: KunatoCrawler, operator: Kunato }
      - { name: laion-huggingface-processor, operator: LAION }
      - { name: LAIONDownloader, operator: LAION }
      - { name: LCC, match: leading }
      - { name: Linguee Bot, operator: Linguee }
      - MyCentralAIScraperBot
      - { name: NagetBot, operator: Naget }
      - { name: netEstate Imprint Crawler, operator: netEstate }
      - { name: newsai, match: product }
      - { name: omgili, operator: Webz.io, aliases: [omgilibot] }
      - { name: Webzio, operator: Webz.io }
      - { name: Webzio-Extended, operator: Webz.io }
      - { name: Panscient, operator: Panscient, aliases: [panscient.com] }
      - { name: Poseidon Research Crawler, operator: Poseidon Research }
      - { name: QuillBot, operator: QuillBot, aliases: [quillbot.com], match: product }
      - { name: Reflectionbot, operator: Reflection }
      - { name: SBIntuitionsBot, operator: SB Intuitions }
      - { name: Sidetrade indexer bot, operator: Sidetrade }
      - { name: TerraCotta, operator: Ceramic AI, aliases: [Terra Cotta], match: product }
      - { name: Thinkbot, operator: Thinkbot }
      - { name: Timpibot, operator: Timpi }
      - { name: VelenPublicWebCrawler, operator: Velen }
      - { name: WARDBot, operator: WEBSPARK }
      - { name: YaK, operator: Meltwater, match: product }
      - { name: Spider, match: leading }
      - { name: EchoboxBot, operator: Echobox }
      - { name: BuddyBot, operator: BuddyBotLearning }
  - kind: ai-search
    clients:
      - { name: AddSearchBot, operator: AddSearch }
      - { name: AIWebIndex, operator: Lyrenth }
      - { name: Andibot, operator: Andi }
      - { name: Anomura, operator: Direqt }
      - Aranet-SearchBot
      - { name: atlassian-bot, operator: Atlassian }
      - { name: Channel3Bot, operator: Channel3 }
      - { name: Cloudflare-AutoRAG, operator: Cloudflare }
      - { name: ExaBot, operator: Exa }
      - { name: ExaSearchBot, operator: Exa, signatureAgent: ["https://crawler.exa.ai"] }
      - { name: HenkBot, operator: Valyu }
      - { name: iAskBot, operator: iAsk }
      - { name: iaskspider, operator: iAsk }
      - { name: KlaviyoAIBot, operator: Klaviyo }
      - { name: LinkupBot, operator: Linkup }
      - { name: LinerBot, operator: Liner }
      - { name: PhindBot, operator: Phind }
      - { name: QualifiedBot, operator: Qualified }
      - { name: Querit-SearchBot, operator: Querit }
      - { name: QueritBot, operator: Querit }
      - { name: TavilyBot, operator: Tavily }
      - { name: wpbot, operator: QuantumCloud }
      - { name: WRTNBot, operator: Wrtn }
      - { name: ZanistaBot, operator: Zanista }
      - { name: Bravebot, operator: Brave, fallbacks: [Googlebot] }
  - kind: ai-assistant
    clients:
      - { name: AI2Bot-DeepResearchEval, operator: Ai2 }
      - { name: bigsur.ai, operator: Big Sur AI }
      - { name: GeistHaus-PageFetcher, operator: GeistHaus }
      - { name: kagi-fetcher, operator: Kagi }
      - { name: Mozilla-Tabstack, operator: Mozilla }
      - { name: Poggio-Citations, operator: Poggio }
      - { name: TongyiBot, operator: Alibaba }
      - { name: UseAI, operator: Use AI, match: product }
  - kind: ai-agent
    clients:
      - { name: Cursor, operator: Anysphere, match: leading }
      - { name: Devin, operator: Cognition, match: product }
      - { name: Manus-User, operator: Butterfly Effect, signatureAgent: ["https://api.manus.im"] }
      - { name: opencode, aliases: [opencode-smartfetch], match: leading }
      - { name: TwinAgent, operator: Twin }
  - kind: ai-training
    operator: xAI
    source: model-labelled
    clients:
      - GrokBot
  - kind: ai-assistant
    operator: xAI
    source: model-labelled
    clients:
      - xAI-Grok
      - Grok-DeepSearch
  - kind: ai-training
    source: https://github.com/arcjet/well-known-bots
    clients:
      - { name: TurnitinBot, operator: Turnitin, aliases: [Turnitin] }
      - { name: CrunchBot, operator: LeadCrunch }
      - { name: Mediatoolkitbot, operator: Mediatoolkit }
      - { name: SentiBot, operator: SentiOne }
      - { name: Primalbot, operator: Primal }
      - { name: Infegy, operator: Infegy, aliases: [collection@infegy.com], tokens: [Infegy] }
      - { name: semantic-visions.com, operator: Semantic Visions, aliases: [semantic-visions-discovery] }
      - Gluten Free Crawler
  - kind: ai-search
    source: https://github.com/arcjet/well-known-bots
    clients:
      - { name: SemanticScholarBot, operator: Ai2 }
      - { name: NTENTbot, operator: NTENT }
  - kind: ai-training
    source: https://github.com/monperrus/crawler-user-agents
    clients:
      - The Knowledge AI
      - { name: Spawning-AI, operator: Spawning }
      - { name: ExteContextCrawl, operator: EXTE }
      - { name: TaraGroup Intelligent Bot, operator: TaraGroup }
      - ImageMind
      - img2downloader
  - kind: ai-agent
    source: https://github.com/monperrus/crawler-user-agents
    clients:
      - { name: Novellum, operator: Novellum }
      - { name: Anchor Browser, operator: Anchor }
