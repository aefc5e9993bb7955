// A worker process: one instance, run by the primary.
import type { Serving, Voice } from '../instance.js'
import { keepTicksFast } from '../v8.js'
import { Channel, type Port } from './channel.js'
import type { Primary } from './protocol.js'

keepTicksFast()

const ignore = (): void => {}

let instance: Serving | undefined
const primary = new Channel<Primary>(process as Port, () => instance)
const voice: Voice = {
  say: (message) => void primary.call('say', message).catch(ignore),
  warn: (message) => void primary.call('warn', message).catch(ignore),
}

// A terminal signals the whole group, and these are the primary's to act on.
process.on('SIGINT', ignore).on('SIGHUP', ignore)
process.on('SIGTERM', () => void Promise.resolve(instance?.close()).finally(() => process.exit(0)))
process.stdout.on('error', ignore)

const [{ Instance }, { pacerSharing }] = await Promise.all([
  import('../instance.js'),
  import('../../limits/store.js'),
])
const config = await primary.call('config')
const pacer = config.store
  ? undefined
  : pacerSharing({ settle: (claims) => primary.call('settle', claims) }, 'The primary process', voice.warn)
try {
  instance = new Instance(config, voice, { pacer })
  await primary.call('report')
} catch (error) {
  await primary.call('report', (error as Error).message)
}
