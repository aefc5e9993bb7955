import type { IncomingHttpHeaders } from 'node:http'

/** The first `name=value` of this name. */
export function cookiePair({ cookie }: IncomingHttpHeaders, name: string): string | undefined {
  const start = `${name}=`
  if (!cookie?.includes(start)) return undefined
  return cookie
    .split(';')
    .map((pair) => pair.trim())
    .find((pair) => pair.startsWith(start))
}

export const readCookie = (headers: IncomingHttpHeaders, name: string): string | undefined =>
  cookiePair(headers, name)?.slice(name.length + 1)

/** A Set-Cookie value for the whole site. A browser would drop a Secure one that came over plain http. */
export function setCookie(
  headers: IncomingHttpHeaders,
  name: string,
  value: string,
  lifetimeMs: number,
): string {
  const secure = headers['x-forwarded-proto'] === 'https' ? '; Secure' : ''
  return `${name}=${value}; Path=/; Max-Age=${Math.ceil(lifetimeMs / 1000)}; HttpOnly; SameSite=Lax${secure}`
}
