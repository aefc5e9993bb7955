const chromium = (platform: string, rest = 'Safari/537.36'): string =>
  `Mozilla/5.0 (${platform}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/143.0.0.0 ${rest}`
const android = (device: string, rest = ''): string =>
  chromium(`Linux; Android 14; ${device}`, `Mobile Safari/537.36 ${rest}`.trim())
const iPhone = (rest: string): string =>
  `Mozilla/5.0 (iPhone; CPU iPhone OS 18_7 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) ${rest}`
const firefox = (platform: string): string =>
  `Mozilla/5.0 (${platform}; rv:146.0) Gecko/20100101 Firefox/146.0`

const WINDOWS = 'Windows NT 10.0; Win64; x64'
const MAC = 'Macintosh; Intel Mac OS X 10_15_7'

export const SAMPLE_CHROME = chromium(WINDOWS)

/** What people's browsers send, with the brands and apps whose names trip careless patterns. */
export const SAMPLE_BROWSERS: readonly string[] = [
  SAMPLE_CHROME,
  chromium(MAC),
  chromium('X11; Linux x86_64'),
  chromium('X11; CrOS x86_64 14541.0.0'),
  chromium(WINDOWS, 'Safari/537.36 Edg/143.0.0.0'),
  chromium(WINDOWS, 'Safari/537.36 OPR/125.0.0.0'),
  chromium(WINDOWS, 'YaBrowser/25.10.0.0 Safari/537.36'),
  firefox(WINDOWS),
  firefox(MAC),
  firefox('X11; Ubuntu; Linux x86_64'),
  firefox('Android 14; Mobile'),
  `Mozilla/5.0 (${MAC}) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/26.1 Safari/605.1.15`,
  iPhone('Version/26.1 Mobile/15E148 Safari/604.1'),
  iPhone('CriOS/143.0.7499.38 Mobile/15E148 Safari/604.1'),
  iPhone('FxiOS/146.0 Mobile/15E148 Safari/605.1.15'),
  iPhone('GSA/398.0.839221331 Mobile/15E148 Safari/604.1'),
  iPhone('Mobile/15E148 [FBAN/FBIOS;FBAV/540.0.0.44.68;FBDV/iPhone16,2;FBLC/en_US]'),
  iPhone('Mobile/15E148 Instagram 408.0.0.25.78 (iPhone16,2; iOS 18_7; en_US; en; scale=3.00)'),
  iPhone('Mobile/15E148 [LinkedInApp]/9.31.2771'),
  iPhone('Mobile/15E148 [Pinterest/iOS]'),
  iPhone('Mobile/15E148 Twitter for iPhone/11.40'),
  iPhone('Mobile/15E148 MicroMessenger/8.0.64 NetType/WIFI Language/zh_CN'),
  android('K'),
  android('K', 'DuckDuckGo/5'),
  android('SM-S928B', 'SamsungBrowser/29.0'),
  android('Pixel 9 Build/AP3A.241105.007; wv', 'trill_420003 BytedanceWebview/d8a21c6'),
  android('HUAWEI P60', 'baiduboxapp/15.26.0.10 (Baidu; P1 14)'),
  android('CUBOT KingKong 9'),
  android('ASUS_AI2401_A'),
  android('Google Pixel Tablet'),
  android('Redmi Note 13', 'XiaoMi/MiuiBrowser/14.45.0'),
  android('KFTUWI', 'Silk/143.1.2 like Chrome'),
]
