const HOST = /^([\w.~!$&'()*+;=%-]{1,254}|\[[0-9a-f:.]+\])(?::\d*)?$/i

/** Lower-cased, without port or final dot. Undefined if it is not a host. */
export function hostName(header: string): string | undefined {
  const name = HOST.exec(header)?.[1]?.toLowerCase()
  return name?.endsWith('.') ? name.slice(0, -1) || undefined : name
}

/** The host that a request is for. Undefined if it names none that is valid, or two that differ. */
export function requestHost(
  header: string | undefined,
  authority: string | undefined,
  fallback: string,
): string | undefined {
  const host = hostName(header || authority || fallback)
  return authority === undefined || hostName(authority) === host ? host : undefined
}
