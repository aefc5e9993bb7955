import { configSources, type GlobalOptions } from './options.js'
import { Service } from './service.js'

export async function serve(origin: string | undefined, options: GlobalOptions): Promise<void> {
  await new Service(configSources(options, origin)).start()
}
