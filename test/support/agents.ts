const compatible = (product) => `Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ${product})`

export const UA = {
  chrome:
    'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/141.0.0.0 Safari/537.36',
  googlebot: 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)',
  bingbot: compatible('bingbot/2.0; +http://www.bing.com/bingbot.htm'),
  applebot:
    'Mozilla/5.0 (Macintosh) Version/17.4 Safari/605.1.15 (Applebot/0.1; +http://www.apple.com/go/applebot)',
  gptbot: compatible('GPTBot/1.4; +https://openai.com/gptbot'),
  claudebot: compatible('ClaudeBot/1.0; +claudebot@anthropic.com'),
  aiSearch: compatible('OAI-SearchBot/1.4; +https://openai.com/searchbot'),
  assistant: compatible('ChatGPT-User/1.0; +https://openai.com/bot'),
  agent: compatible('Google-Agent; +https://developers.google.com/crawling'),
  ahrefs: 'Mozilla/5.0 (compatible; AhrefsBot/7.0; +http://ahrefs.com/robot/)',
  archive: 'Mozilla/5.0 (compatible; archive.org_bot +http://archive.org/details/archive.org_bot)',
  unlisted: 'Mozilla/5.0 (compatible; QuuxBot/1.0; +https://quux.example/about)',
  preview: 'facebookexternalhit/1.1 (+http://www.facebook.com/externalhit_uatext.php)',
  feed: 'Mozilla/5.0 (compatible; Miniflux/2.2.6; +https://miniflux.app)',
  monitor: 'Mozilla/5.0+(compatible; UptimeRobot/2.0; http://www.uptimerobot.com/)',
  curl: 'curl/8.5.0',
}
