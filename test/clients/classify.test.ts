import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { Classifier } from '../../src/clients/classify.js'

const classifier = new Classifier()
const classify = (userAgent: string) => classifier.classify(userAgent)

const WEBKIT = 'AppleWebKit/537.36 (KHTML, like Gecko)'
const CHROME = `Mozilla/5.0 (Windows NT 10.0; Win64; x64) ${WEBKIT} Chrome/150.0.0.0 Safari/537.36`
const IPHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)'
const android = (device: string) =>
  `Mozilla/5.0 (Linux; Android 14; ${device}) ${WEBKIT} Chrome/150.0.0.0 Mobile Safari/537.36`
const compatible = (product: string) => `Mozilla/5.0 (compatible; ${product}; +https://example.com/about)`

describe('people', () => {
  it.each([
    CHROME,
    `${CHROME} Edg/150.0.0.0`,
    `${CHROME} OPR/130.0.0.0 (Edition Campaign 7)`,
    `${CHROME}, ${CHROME}`,
    'Mozilla/5.0 (X11; Ubuntu; Linux x86_64; rv:150.0) Gecko/20100101 Firefox/150.0',
    'Mozilla/5.0 (X11; Linux x86_64; rv:150.0) Gecko/20100101 Firefox/150.0 Examplefox/2.0',
    'Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Trident/4.0; SLCC2; InfoPath.3)',
    `Mozilla/5.0 (Macintosh) ${WEBKIT} Chrome/150.0.0.0 Example/3.1 Safari/537.36`,
    `Mozilla/5.0 (Macintosh) ${WEBKIT} Code/1.120.0 Chrome/150.0.0.0 Electron/41.0.0 Safari/537.36`,
    `Mozilla/5.0 (Macintosh) ${WEBKIT} Cursor/3.0.0 Chrome/150.0.0.0 Electron/41.0.0 Safari/537.36`,
    `Mozilla/5.0 (Macintosh) ${WEBKIT} QuillBot/2.0.0 Chrome/150.0.0.0 Electron/41.0.0 Safari/537.36`,
    `${IPHONE} Version/26.0 Mobile/15E148 Safari/604.1`,
    `${IPHONE} GSA/400.0.1 Mobile/15E148 Safari/604.1`,
    `${IPHONE} Mobile/15E148 [LinkedInApp]/9.32.1`,
    `${IPHONE} Mobile/15E148 Safari Line/15.1.0`,
    `${IPHONE} Mobile/15E148 [Pinterest/iOS]`,
    `${IPHONE} Mobile/15E148 ChatGPT/1.2026.300`,
    `${IPHONE} Version/26.0 Mobile/15E148 Snapchat/13.60.0 (like Safari/8622.1, panda)`,
    `${IPHONE} Mobile/15E148 MicroMessenger/8.0.60(0x18003c2f) NetType/WIFI Language/zh_CN`,
    `${android('Pixel 9; wv')} musical_ly_2024 AppName/musical_ly BytedanceWebview/d8a21c6`,
    `${android('Pixel 9; wv')} WhatsApp/2.26.1`,
    `${android('X1; wv')} Instagram 400.0.0.1 Android (34/14; 320dpi; 720x1600; Examplebot; X1; en_GB)`,
    `${android('X1; wv')} [FB_IAB/FB4A;FBAV/500.0.0.1;FBMF/Examplebot;]`,
    `Mozilla/5.0 (SMART-TV; Linux; Tizen 9.0) ${WEBKIT} Version/9.0 TV Safari/537.36 Maker/2026`,
    'Mozilla/5.0 (PlayStation; PlayStation 5/9.00) AppleWebKit/605.1.15 (KHTML, like Gecko)',
    `Mozilla/5.0 Linux; Android 9; Robot One ${WEBKIT} Chrome/90.0.0.0 Mobile Safari/537.36`,
    'Lynx/2.9.2 libwww-FM/2.14 SSL-MM/1.4.1',
    'Robot One/V1 Linux/3.4 Android/4.4 Release/01.02.2015 Browser/AppleWebKit537.36 Mobile Safari/537.36',
    `${android('Pixel 9; wv')} Daum/9.0`,
    'w3m/0.5.3',
    'Links (2.30; Linux 6.12 x86_64; GNU C 14; text)',
  ])('%s', (userAgent) => {
    expect(classify(userAgent)).toEqual({ kind: 'browser', tokens: [], fallbacks: [] })
  })

  it.each(['CUBOT_P20', 'Robot 2', 'Spider', 'AI Crawler X', 'Yeti 2', 'Devin', 'Smart Monitor', 'Slurp'])(
    'a phone called %s is a browser',
    (device) => {
      expect(classify(android(device)).kind).toBe('browser')
      expect(classify(android(`${device} Build/AB1.2`)).kind).toBe('browser')
    },
  )
})

describe('catalogued clients', () => {
  it.each([
    [`Mozilla/5.0 ${WEBKIT}; compatible; GPTBot/1.4; +https://openai.com/gptbot`, 'GPTBot', 'ai-training'],
    ['gptbot', 'GPTBot', 'ai-training'],
    ['Mozilla/5.0+(compatible;+ClaudeBot/1.0)', 'ClaudeBot', 'ai-training'],
    ['Claude-User (claude-code/2.1.0; +https://support.anthropic.com/)', 'Claude-User', 'ai-assistant'],
    [`${CHROME} Claude-Agent`, 'Claude-Agent', 'ai-agent'],
    [`${android('Nexus 5X')} (compatible; Googlebot/2.1)`, 'Googlebot', 'search'],
    ['Googlebot-Image/1.0', 'Googlebot-Image', 'search'],
    [`Mozilla/5.0 (X11; Linux x86_64; Storebot-Google/1.0) ${WEBKIT}`, 'Storebot-Google', 'monitor'],
    [compatible('Yeti/1.1'), 'Yeti', 'search'],
    ['Sogou web spider/4.0', 'Sogou web spider', 'search'],
    ['Nutch-1.20', 'Nutch', 'crawler'],
    ['Cursor/3.0', 'Cursor', 'ai-agent'],
    ['http.rb/5.2.0 (Mastodon/4.5.0; +https://social.example/) Bot', 'Mastodon', 'preview'],
    [`${CHROME} facebookexternalhit/1.1 Facebot Twitterbot/1.0`, 'facebookexternalhit', 'preview'],
    ['TelegramBot (like TwitterBot)', 'TelegramBot', 'preview'],
    [compatible('Miniflux/2.2.6'), 'Miniflux', 'feed'],
    ['Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Thunderbird/140.0', 'Thunderbird', 'feed'],
    ['kube-probe/1.35', 'kube-probe', 'monitor'],
    [compatible("Let's Encrypt validation server"), "Let's Encrypt validation server", 'tool'],
    ['git/2.54.0 (Windows 11; win32 arm64) vscode/1.123.0 (Visual Studio Code)', 'git', 'tool'],
    ['RenovateBot/43.0.0 (https://github.com/renovatebot/renovate)', 'RenovateBot', 'tool'],
    ['curl/8.16.0', 'curl', 'tool'],
    [CHROME.replace('Chrome', 'HeadlessChrome'), 'HeadlessChrome', 'tool'],
  ])('%s', (userAgent, name, kind) => {
    expect(classify(userAgent)).toMatchObject({ name, kind })
    expect(classify(userAgent)).toBe(classifier.named(name))
  })

  it('prefers an AI name, then the first, and a library last', () => {
    expect(classify('Googlebot/2.1, GPTBot/1.4').name).toBe('GPTBot')
    expect(classify('AhrefsBot/7.0, Googlebot/2.1').name).toBe('AhrefsBot')
    expect(classify('curl/8.16.0, AhrefsBot/7.0').name).toBe('AhrefsBot')
  })

  it.each([
    'Example/1.0 (+https://example.com/GPTBot)',
    'Example/1.0 (example.com/Googlebot)',
    'Example/1.0 (claudebot@example.com)',
    'Example/1.0 (like Googlebot)',
    'Example/1.0 like Googlebot',
    'Example like Googlebot',
    'Example/1.0 (not GPTBot)',
    'Example/1.0 (compatible with bingbot)',
    'Example/1.0 (Kubernetes Operator)',
    'Example/1.0 Cursor/2.0',
    'Example/1.0 (Yeti edition)',
  ])('%s is only Example', (userAgent) => {
    expect(classify(userAgent)).toMatchObject({ name: 'Example', tokens: ['example'], fallbacks: [] })
  })

  it.each([
    'a',
    'a ',
    '(',
    ')',
    '[',
    '/',
    ';',
    '\xff',
    'Android (a; ',
    'like ',
    'Yeti/1.1 ',
    'https://example.com/ ',
  ])('padding with %j hides no name', (unit) => {
    const padding = unit.repeat(65_536 / unit.length)
    expect(classify(`${padding}; CCBot/2.0`).name).toBe('CCBot')
    expect(classify(`omgili/0.5 ${padding}`).name).toBe('omgili')
    expect(classify(`${padding}; omgili/0.5`).name).toBe('omgili')
  })
})

describe('unlisted clients', () => {
  it.each([
    [compatible('ExampleBot/1.0'), 'crawler', 'ExampleBot'],
    ['Example web spider/4.0', 'crawler', 'Example web spider'],
    ['Example/1.0 (web crawler)', 'crawler', 'Example'],
    ['Example/1.0 (+https://example.com/bot.html)', 'crawler', 'Example'],
    [`${android('Pixel 9')} ExampleBot`, 'crawler', 'ExampleBot'],
    [android('ExampleBot/1.0'), 'crawler', 'ExampleBot'],
    ['python-requests/2.32.0 ExampleScraper', 'crawler', 'ExampleScraper'],
    ['NotGooglebot/1.0', 'crawler', 'NotGooglebot'],
    ['ThaiBot/1.0', 'crawler', 'ThaiBot'],
    ['MAILBOT/1.0', 'crawler', 'MAILBOT'],
    ['CarsSpider/1.0', 'crawler', 'CarsSpider'],
    ['ExampleBot/1.0 (example.ai; +https://example.ai/)', 'crawler', 'ExampleBot'],
    ['PriceMonitorBot/1.0', 'crawler', 'PriceMonitorBot'],
    [compatible('ExampleAIBot/1.0'), 'ai-training', 'ExampleAIBot'],
    ['example-llm-crawler', 'ai-training', 'example-llm-crawler'],
    ['ExampleGPT Spider/2', 'ai-training', 'ExampleGPT Spider'],
    ['ExampleBot/1.0 (collects AI training data)', 'ai-training', 'ExampleBot'],
    ['Example/1.0 (+https://social.example/) Bot', 'preview', 'Example'],
    ['ExampleBot/1.0 (link previews for an AI app)', 'preview', 'ExampleBot'],
    ['Example/1.0 (like FeedFetcher-Google)', 'feed', 'Example'],
    ['ExampleBot/1.0 (12 subscribers)', 'feed', 'ExampleBot'],
    ['Example Podcast Crawler/1.0', 'feed', 'Example Podcast Crawler'],
    [compatible('ExampleUptimeBot/1.0'), 'monitor', 'ExampleUptimeBot'],
    ['ExampleBot-Webhook/1.0', 'tool', 'ExampleBot-Webhook'],
    ['ExampleAI/1.0', 'tool', 'ExampleAI'],
    ['Example/1.0 (not a bot)', 'tool', 'Example'],
    ['Example/1.0 (+https://codeberg.org/someone/chat-bot)', 'tool', 'Example'],
    ['Spider Solitaire/5 CFNetwork/3860 Darwin/25.0.0', 'tool', 'Spider Solitaire'],
    ['Comet/1.0', 'tool', 'Comet'],
    [`${CHROME} Example/1.0`, 'tool', 'Example'],
    [`${CHROME} (Visual Studio Code)`, 'tool', 'Visual Studio Code'],
    [compatible('Example/1.0'), 'tool', 'Example'],
  ])('%s', (userAgent, kind, name) => {
    expect(classify(userAgent)).toMatchObject({ kind, name, tokens: [name.toLowerCase()] })
    expect(classify(userAgent).entry).toBeUndefined()
  })

  it('lets an app fall back to the group of its HTTP library', () => {
    expect(classify('Example/1.0 okhttp/5.0.0')).toMatchObject({ tokens: ['example'], fallbacks: ['okhttp'] })
  })

  it.each(['', ' ', '-', 'Mozilla/5.0', 'Mozilla/5.0 (compatible)'])('%j is a nameless tool', (userAgent) => {
    expect(classify(userAgent)).toEqual({ kind: 'tool', tokens: [], fallbacks: [] })
  })

  it('gives any string a name that fits in a header', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('Bot', 'like ', 'Mozilla/5.0 ', ' (', 'compatible; ', 'Android', 'İ', 'x'.repeat(99)),
    )
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        expect(classify(pieces.join('')).name ?? 'absent').toMatch(/^[!-~](?:[ -~]{0,98}[!-~])?$/)
      }),
      { numRuns: 3000 },
    )
  })
})

describe('overrides', () => {
  it('change only the fields that they set', () => {
    const client = new Classifier([{ name: 'amazonbot', kind: 'search' }]).classify('Amazonbot/0.1')
    expect(client).toMatchObject({ name: 'Amazonbot', kind: 'search', operator: 'Amazon' })
    expect(client.entry?.maxCrawlDelay).toBe(0)
    expect(new Classifier().classify('Amazonbot/0.1').kind).toBe('ai-training')
  })

  it.each(['Example Bot', 'foo.ai', 'My_Monitor', 'Agent 47', 'Acme (beta)', 'ops@example.com', 'Facebot'])(
    'may be called %s',
    (name) => {
      const own = new Classifier([{ name, kind: 'archive' }])
      for (const userAgent of [name, `${CHROME} ${name}`, compatible(name.toUpperCase())]) {
        expect(own.classify(userAgent)).toMatchObject({ name, kind: 'archive', tokens: [name.toLowerCase()] })
      }
    },
  )

  it('keep a number in a name apart from a version', () => {
    const own = new Classifier([
      { name: 'Agent 47', kind: 'seo' },
      { name: 'Example/1.0', kind: 'seo' },
    ])
    expect(own.classify('Agent 86').kind).toBe('tool')
    expect(own.classify('Example/2.0')).toMatchObject({ kind: 'seo', tokens: ['example'] })
  })

  it('can declare an app to be a browser', () => {
    const client = new Classifier([{ name: 'KioskBot', kind: 'browser' }]).classify(`${CHROME} KioskBot/1.0`)
    expect(client).toMatchObject({ kind: 'browser', tokens: [] })
    expect(client.name).toBeUndefined()
  })
})

describe('named', () => {
  it.each([
    ['GOOGLEBOT', 'Googlebot'],
    ['Facebot', 'facebookexternalhit'],
    ['MistralAI-User/1.0', 'MistralAI-User'],
    ['Yandex', 'YandexBot'],
    ['Mozilla', undefined],
  ])('%s is %s', (token, name) => {
    expect(classifier.named(token)?.name).toBe(name)
  })
})
