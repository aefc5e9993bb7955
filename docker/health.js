// Healthy means that the listener takes connections. No request is sent: it would reach the origin and the
// log, and an origin that is down is no reason to restart the gate.
import { connect } from 'node:net'
import { listenOrSocket } from '../dist/config/endpoints.js'
import { notedListen } from './listen-note.js'

const LOOPBACK_FOR = { '0.0.0.0': '127.0.0.1', '::': '::1' }

const address = listenOrSocket.parse(notedListen())
connect({ ...address, host: LOOPBACK_FOR[address.host] ?? address.host })
  .on('connect', () => process.exit(0))
  .on('error', (error) => {
    console.error(error.message)
    process.exit(1)
  })
