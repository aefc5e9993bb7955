import { chromium } from 'playwright-core'
import { onPath } from './on-path.js'

/** The installed browser. `hostRules` say which hosts it can find: by default only 127.0.0.1. */
export const launchChromium = (hostRules = 'MAP * ~NOTFOUND, EXCLUDE 127.0.0.1') =>
  chromium.launch({
    executablePath: onPath('chromium', 'chromium-browser', 'google-chrome'),
    args: ['--no-proxy-server', `--host-resolver-rules=${hostRules}`],
  })
