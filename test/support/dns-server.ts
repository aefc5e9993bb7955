import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import dnsPacket from 'dns-packet'
import { onTestFinished } from 'vitest'

const RCODES = { empty: 0, servfail: 2, nxdomain: 3, refused: 5 }

export function arpaName(address) {
  if (!address.includes(':')) return `${address.split('.').reverse().join('.')}.in-addr.arpa`
  const [head, tail = ''] = address.split('::').map((half) =>
    half
      .split(':')
      .map((group) => group.padStart(4, '0'))
      .join(''),
  )
  return `${[...(head + tail.padStart(32 - head.length, '0'))].reverse().join('.')}.ip6.arpa`
}

/**
 * A DNS server on loopback, at `address`. `hosts` maps an address to a name, both ways; `reverse` and
 * `forward` add one way alone. Setting `fault` makes every answer `silent`, `garbage`, `servfail`, `refused`
 * or `empty`; `forwardFault` does the same for forward look-ups only.
 */
export async function startDnsServer(hosts = {}) {
  const socket = createSocket('udp4')
  let open = true
  const server = {
    address: '',
    fault: undefined,
    forwardFault: undefined,
    queries: [],
    records: new Map(),
    reverse: (address, name) => server.records.set(`PTR ${arpaName(address)}`, name),
    forward: (name, address) =>
      server.records.set(`${address.includes(':') ? 'AAAA' : 'A'} ${name}`, address),
    stop() {
      if (open) socket.close()
      open = false
    },
  }
  for (const [address, name] of Object.entries(hosts)) {
    server.reverse(address, name)
    server.forward(name, address)
  }
  socket.on('message', (message, { port, address }) => {
    const { id, questions } = dnsPacket.decode(message)
    const [{ type, name }] = questions
    const key = `${type} ${name.toLowerCase()}`
    server.queries.push(key)
    const data = server.records.get(key)
    const fault =
      server.fault ?? (type === 'PTR' ? undefined : server.forwardFault) ?? (data ? undefined : 'nxdomain')
    if (fault === 'silent') return
    const reply = dnsPacket.encode({
      type: 'response',
      id,
      flags: dnsPacket.RECURSION_DESIRED | dnsPacket.RECURSION_AVAILABLE | (RCODES[fault] ?? 0),
      questions,
      answers: fault ? [] : [{ type, name, ttl: 0, data }],
    })
    socket.send(fault === 'garbage' ? reply.fill(0xfe, 4) : reply, port, address)
  })
  await once(socket.bind(0, '127.0.0.1'), 'listening')
  onTestFinished(server.stop)
  server.address = `127.0.0.1:${socket.address().port}`
  return server
}
