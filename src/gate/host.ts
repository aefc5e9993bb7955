const HOST = /^([\w.~!$&'()*+;=%-]{1,254}|\[[0-9a-f:.]+\])(?::\d*)?$/i

/** Most requests name the host that the one before did. */
let last: { header: string; name: string | undefined } = { header: '', name: undefined }

/** Lower-cased, without port or final dot. Undefined if it is not a host. */
export function hostName(header: string): string | undefined {
  if (header !== last.header) {
    const name = HOST.exec(header)?.[1]?.toLowerCase()
    last = { header, name: name?.endsWith('.') ? name.slice(0, -1) || undefined : name }
  }
  return last.name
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
