// The words that the rules know. Each has traits, one bit each, so that one look-up answers every rule.
import { WordTrie } from './word-trie.js'

const terms = new Map<string, { readonly text: string; readonly traits: number }>()
let traitsMade = 0

function trait(words: string): number {
  const bit = 1 << traitsMade++
  for (const text of words.trim().split(/\s+/))
    terms.set(text, { text, traits: (terms.get(text)?.traits ?? 0) | bit })
  return bit
}

/** A browser's string names at least one of these. */
export const ENGINE = trait(`
  applewebkit webkit gecko khtml chrome chromium safari firefox msie trident presto opera goanna konqueror
  servo netscape netscape6 ladybird
`)

/** Browsers that add just their name to an engine's string. */
export const BROWSER_NAME = trait(`
  edg edga edgios edge edgw opr opt opx opios oprgx mms crios fxios chr0me iemobile brave vivaldi ddg
  duckduckgo ecosia qwantmobile qwantios startpage yowser whale silk focus klar rocket fennec iceweasel
  icecat icedragon iceape waterfox librewolf floorp zen palemoon basilisk mypal seamonkey k-meleon camino
  galeon flock minefield namoroka shiretoko granparadiso bonecho firebird phoenix navigator epiphany midori
  falkon qupzilla rekonq arora otter dooble luakit surf conkeror nyxt kazehakase webkitgtk qtwebengine qt
  libweb webpositive orion arc dia comet helium sidekick wavebox shift thorium iron dragon comodo_dragon
  coolnovo chromeplus rockmelt slimjet torch cyberfox cometbird lunascape ilunascape sleipnir omniweb icab
  icabmobile shiira mercury avast avg ccleaner norton avira ghostery aloha tenta lilo atom amigo kinza
  dolfin dolphin polarity teslaqtcarbrowser tesla chromeframe gost soul salamweb wib mcent swing wyzo
  webdiscover decentr k-ninja cunaguaro minimo snowshoe beonex cheshire ilunascapelite rakutenwebsearch
  instabridge rddocuments dawn abb presearch tempest freespoke privacywall sznprohlizec aolshield
  cyanogenmod novarra-vision mrchrome
`)

const PLATFORM = trait(`
  windows nt win64 wow64 x64 x86_64 macintosh mac os x x11 linux android iphone ipad ipod ios cros ubuntu
  kubuntu debian fedora suse opensuse centos red hat mint gentoo arch manjaro mageia mandriva slackware
  raspbian freebsd openbsd netbsd haiku sailfish harmonyos openharmony arkweb hmscore xiaomi net clr
  .net4.0c .net4.0e
`)

const FILLER = trait(`
  mozilla compatible like version mobile tablet desktop build rv u i n edition release profile configuration
  language for and on webview lite beta dev nightly gold vr silk-accelerated true
`)

/** Seen with a random version after the strings of ordinary desktop browsers. */
const DECOY = trait('agency config openwave trailer unique viewer herring atcontent gls')

/** Words that browsers send. Any other word is somebody else's product. */
export const ORDINARY = ENGINE | BROWSER_NAME | PLATFORM | FILLER | DECOY

/** Browsers and apps with a web view that add words of their own, too many to list. */
export const HOST_APP = trait(`
  wv electron gsa googleapp fban fbav fb_iab fbios instagram barcelona messenger musical_ly bytedancewebview
  bytelocale tiktok micromessenger wechat wxwork line snapchat linkedinapp linkedin twitter twitterandroid
  pinterest reddit telegram telegram-android whatsapp viber discord slack teams kakaotalk naver daumapps
  zalo weibo qq dingtalk lark aliapp alipayclient baiduboxapp sogousearch sogoumse metasr quark quarkpc
  maxthon puffin phx qihu liebaofast yandexsearch yasearchapp yaapp_android yaapp_ios yjapp-android
  yjapp-ios bingweb bingsapphire newssapphire chatgpt grokapp applenews yahoomobilesearch hao123 perplexity
  geminiios copilotsapphire flipboard smartnews newsbreak topbuzz amazonwebappplatform cordova jiopages
  jiosphere openfin aolbuild aol steam valve
`)

/** Televisions, consoles, readers and cars, whose makers append whatever they like. */
export const APPLIANCE = trait(`
  tv smart-tv smarttv smarttva hbbtv nettv googletv appletv web0s webos netcast tizen vidaa viera bravia
  smartcast crkey stb stbapp omi ce-html dtv tivoos netrangemmh playstation xbox nintendo kindle kobo
  pocketbook kaios tesla blackberry bb10 symbian symbianos series60 series40 meego bada palmos iemobile
  brightsign
`)

/** Text browsers and those of feature phones, which name no engine. */
export const STANDALONE_BROWSER = trait(`
  lynx w3m links elinks dillo netsurf eww emacs-w3m edbrowse chawan offpunk amaya mosaic ncsa_mosaic ibrowse
  amigavoyager amiga-aweb netfront obigo ucweb opera safari firefox dalvik mozacfetch mobilesafari midori
  uzbl docomo hbbtv fban
`)

/** Systems whose strings give the device's brand and model. */
export const DEVICE_PLATFORM = trait(`
  android harmonyos openharmony iphone ipad ipod ios kaios tizen hbbtv smart-tv smarttv web0s
`)

/** What installed apps are built on. */
export const APP_STACK = trait('cfnetwork dalvik electron')

export const LEXICON = new WordTrie(terms)
