import type { Target } from '../robots/target.js'

/** What one page view may fetch by the hundred. */
const ASSET_EXTENSIONS = `css js mjs map wasm webmanifest
  png jpg jpeg gif webp avif jxl svg ico bmp
  woff woff2 ttf otf eot
  mp4 webm m4s m4v m4a mp3 ogg opus aac wav ts m3u8 mpd vtt
  pbf mvt glb`.split(/\s+/)
const ASSET = new RegExp(`\\.(?:${ASSET_EXTENSIONS.join('|')})$`, 'i')

export const isAsset = ({ path, ambiguous }: Target): boolean => !ambiguous && ASSET.test(path)
